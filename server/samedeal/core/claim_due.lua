-- Takes tasks that are due, and puts them off by a lease, so that another node gets them if this one dies.
-- It takes only a few of the bulk kinds, ARGV[5] on, and looks at both ends, so that others pass a backlog.
local due, now, lease_until, limit, bulk_left = KEYS[1], ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local is_bulk, tasks = {}, {}
for i = 5, #ARGV do
  is_bulk[ARGV[i]] = true
end

local function take(found)
  for _, task in ipairs(found) do
    local bulk = is_bulk[task:match('^[^:]*')]
    if not bulk or bulk_left > 0 then
      bulk_left = bulk_left - (bulk and 1 or 0)
      redis.call('ZADD', due, lease_until, task)
      tasks[#tasks + 1] = task
    end
  end
  return #found
end

if take(redis.call('ZRANGE', due, '-inf', now, 'BYSCORE', 'LIMIT', 0, limit)) == tonumber(limit) then
  take(redis.call('ZRANGE', due, now, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, limit))
end
return tasks
