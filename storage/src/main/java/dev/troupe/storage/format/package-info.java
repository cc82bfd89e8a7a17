/** What all file formats have in common. Read {@code FileFormat} first. */
@NullMarked
package dev.troupe.storage.format;

import org.jspecify.annotations.NullMarked;
