-- Notes that a node takes moves at the time ARGV[1]. If none has for over ARGV[2] ms, that was an outage.
-- With an empty ARGV[1] it only reads. It returns the time of the latest pulse, and the outages as pairs of
-- times, unless ARGV[3] shows that the caller has the latest one already.
local pulse, now, longest_gap, known = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3]
local most_kept = 200
local stored = redis.call('HMGET', pulse, 'at', 'outages')
local at, outages = stored[1], stored[2] or ''
if now ~= '' and (not at or now - at > 0) then
  if at and now - at > longest_gap then
    local pairs_kept = {}
    for pair in (outages .. ' ' .. at .. ' ' .. now):gmatch('%d+ %d+') do
      pairs_kept[#pairs_kept + 1] = pair
    end
    outages = table.concat(pairs_kept, ' ', math.max(1, #pairs_kept - most_kept + 1))
    redis.call('HSET', pulse, 'outages', outages)
  end
  at = now
  redis.call('HSET', pulse, 'at', at)
end
return { at, (outages:match('%d+$') or '') ~= known and outages }
