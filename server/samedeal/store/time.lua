-- The time in milliseconds. KEYS[1] only picks the server.
local time = redis.call('TIME')
return time[1] * 1000 + math.floor(time[2] / 1000)
