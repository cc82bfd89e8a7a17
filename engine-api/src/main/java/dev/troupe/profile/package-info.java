/** What {@code EXPLAIN ANALYZE} finds, as plain records and as JSON. Read {@code QueryProfile} first. */
@NullMarked
package dev.troupe.profile;

import org.jspecify.annotations.NullMarked;
