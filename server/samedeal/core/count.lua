-- Adds one to a counter that lasts for ARGV[1] milliseconds.
local count = redis.call('INCR', KEYS[1])
redis.call('PEXPIRE', KEYS[1], ARGV[1], 'NX')
return count
