/** The values that a predicate lets through, for skipping data unread. Read {@code Domain} first. */
@NullMarked
package dev.troupe.columnar.domain;

import org.jspecify.annotations.NullMarked;
