/** Redis through Jedis: a hash for each record, and the recipe for one redis-server. */
@NullMarked
package dev.storebench.adapters.redis;

import org.jspecify.annotations.NullMarked;
