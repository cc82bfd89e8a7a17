/** Tables over a fixed list of files, with estimates from their footers and a sample. Read {@code Snapshot} first. */
@NullMarked
package dev.troupe.storage.snapshot;

import org.jspecify.annotations.NullMarked;
