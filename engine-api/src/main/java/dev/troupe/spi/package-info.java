/** What an engine implements to stand behind a {@code Session}. Read {@code Backend} first. */
@NullMarked
package dev.troupe.spi;

import org.jspecify.annotations.NullMarked;
