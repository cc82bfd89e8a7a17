/** What an ORC file says about itself: columns, stripes, indexes and statistics. Read {@code OrcFile} first. */
@NullMarked
package dev.troupe.storage.orc.file;

import org.jspecify.annotations.NullMarked;
