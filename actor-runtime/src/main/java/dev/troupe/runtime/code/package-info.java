/**
 * Brings users' classes to the workers. A client finds the jars behind its closures ({@code ClassPath}) and uploads
 * them to its gateway's node, from which the others pull them. Read {@code CodeLibrary} first.
 */
@NullMarked
package dev.troupe.runtime.code;

import org.jspecify.annotations.NullMarked;
