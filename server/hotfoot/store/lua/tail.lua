return payloads(redis.call('XREVRANGE', KEYS[4], ARGV[3], '-', 'COUNT', ARGV[4]))
