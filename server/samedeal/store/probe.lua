-- Is refused whenever a move would be, and stores nothing: KEYS[1] never exists.
redis.call('SPUBLISH', KEYS[1], '')
redis.call('SET', KEYS[1], '', 'XX')
