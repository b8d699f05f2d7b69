local prefix, found = ARGV[3], {}
for _, name in ipairs(redis.call('HKEYS', documents)) do
  if name:sub(1, #prefix) == prefix then
    found[#found + 1] = { name:sub(#prefix + 1), redis.call('HGET', documents, name) }
  end
end
return found
