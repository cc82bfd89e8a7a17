/** Where batches come from and go to: files, exchanges and operators all meet here. Read {@code BatchSource} first. */
@NullMarked
package dev.troupe.columnar.stream;

import org.jspecify.annotations.NullMarked;
