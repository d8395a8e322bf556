-- Takes or renews a lease for ARGV[1], unless another holds it.
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then
  return 0
end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
