local chase = redis.call('HGET', head, 'chase')
if not chase then return 'done' end
local file = plan_filing(3, chase, 0)
if not file then return 'full' end
file()
return 'done'
