-- The caller listed the logs at head ARGV[3]; a later commit may have begun another.
if (redis.call('HGET', head, 'id') or '') ~= ARGV[3] then return 'conflict' end
wake_others()
for _, key in ipairs(KEYS) do redis.call('UNLINK', key) end
return 'done'
