-- How many replicas this primary has had at once within the last ARGV[1] ms, and its replication id.
-- The hash notes when it last had one, two and so on. That is kept here so that a node which has just started
-- knows it too. A promotion changes the id, so a new primary starts with none.
local heard, remembered = KEYS[1], tonumber(ARGV[1])
local info, time = redis.call('INFO', 'replication'), redis.call('TIME')
local id, now = info:match('master_replid:(%x+)') or '', time[1] * 1000 + math.floor(time[2] / 1000)
if not info:find('role:master') then
  return { id, 0 }
end
local lags, caught_up, near_bytes = {}, 0, 1000000
local written = tonumber(info:match('master_repl_offset:(%d+)'))
for offset, lag in info:gmatch('state=online,offset=(%d+),lag=(%d+)') do
  -- A replica that is still loading its copy is called online too, with an offset of 0.
  if offset ~= '0' then
    lags[#lags + 1] = tonumber(lag)
    caught_up = caught_up + (written - offset < near_bytes and 1 or 0)
  end
end
table.sort(lags)
local count = 0
while true do
  local field, lag = id .. ':' .. count + 1, lags[count + 1]
  local noted = tonumber(redis.call('HGET', heard, field) or 0)
  local at = math.max(noted, lag and now - 1000 * lag or 0)
  -- One more counts only once it has caught up. From then on it is waited for, however far behind it falls.
  if now - at >= remembered or (now - noted >= remembered and count >= caught_up) then
    return { id, count }
  end
  if lag then -- A full Redis refuses this, and the count is right all the same.
    redis.pcall('HSET', heard, field, string.format('%d', at))
    redis.pcall('PEXPIRE', heard, remembered)
  end
  count = count + 1
end
