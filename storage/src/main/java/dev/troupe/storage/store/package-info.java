/** Where files are kept, on a disk or in an object store, behind one interface. Read {@code FileStore} first. */
@NullMarked
package dev.troupe.storage.store;

import org.jspecify.annotations.NullMarked;
