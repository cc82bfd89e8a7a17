/** Finds files, and changes directories so that a change shows whole or not at all. Read {@code FileListing} first. */
@NullMarked
package dev.troupe.storage.files;

import org.jspecify.annotations.NullMarked;
