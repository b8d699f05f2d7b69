local log, receipts, old_receipts = KEYS[4], KEYS[5], KEYS[6]
local since, name = ARGV[3], ARGV[4]

local receipt = redis.call('HGET', receipts, name) or redis.call('HGET', old_receipts, name)
local commits = payloads(redis.call('XRANGE', log, since, '+'))
return { redis.call('HMGET', head, 'id', 'seq', 'chase'), commits, receipt or '' }
