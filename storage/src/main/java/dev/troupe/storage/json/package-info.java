/** Reads and writes JSON Lines with Jackson. Read {@code JsonFormat} first. */
@NullMarked
package dev.troupe.storage.json;

import org.jspecify.annotations.NullMarked;
