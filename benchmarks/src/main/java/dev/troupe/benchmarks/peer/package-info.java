/** The JVM that runs one engine. It needs only the JDK, so that it can start on Spark's class path. Read {@code Peer} first. */
@NullMarked
package dev.troupe.benchmarks.peer;

import org.jspecify.annotations.NullMarked;
