-- As a script, a sharded message is routed like any other key.
return redis.call('SPUBLISH', KEYS[1], ARGV[1])
