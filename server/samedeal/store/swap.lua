-- Replaces a string if it is still ARGV[1]. An empty one stands for none.
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then
  return 0
elseif ARGV[2] == '' then
  redis.call('DEL', KEYS[1])
else
  redis.call('SET', KEYS[1], ARGV[2])
end
return 1
