/** Decoded columns of files, kept narrowly packed between queries, whatever their format. Read {@code ColumnCache} first. */
@NullMarked
package dev.troupe.storage.cache;

import org.jspecify.annotations.NullMarked;
