-- How many replicas this primary has had at once within the last ARGV[1] ms, and its replication id.
-- The hash notes when it last had one, two and so on. That is kept here so that a node which has just started
-- knows it too. A promotion changes the id, so a new primary starts with none.
local heard, remembered = KEYS[1], tonumber(ARGV[1])
local info, time = redis.call('INFO', 'replication'), redis.call('TIME')
local id, now = info:match('master_replid:(%x+)') or '', time[1] * 1000 + math.floor(time[2] / 1000)
if not info:find('role:master') then
  return { id, 0 }
end
local lags = {}
for lag in info:gmatch('state=online[^\r]-lag=(%d+)') do
  lags[#lags + 1] = tonumber(lag)
end
table.sort(lags)
local count = 0
while true do
  local field, lag = id .. ':' .. count + 1, lags[count + 1]
  local at = math.max(tonumber(redis.call('HGET', heard, field) or 0), lag and now - 1000 * lag or 0)
  if now - at >= remembered then
    return { id, count }
  end
  if lag then -- A full Redis refuses this, and the count is right all the same.
    redis.pcall('HSET', heard, field, string.format('%d', at))
    redis.pcall('PEXPIRE', heard, remembered)
  end
  count = count + 1
end
