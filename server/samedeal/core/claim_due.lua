-- Takes the tasks that are due, and puts them off by a lease, so that another node gets them if this one dies.
local due, now, lease_until, limit = KEYS[1], unpack(ARGV)
local tasks = redis.call('ZRANGE', due, '-inf', now, 'BYSCORE', 'LIMIT', 0, limit)
for _, task in ipairs(tasks) do
  redis.call('ZADD', due, lease_until, task)
end
return tasks
