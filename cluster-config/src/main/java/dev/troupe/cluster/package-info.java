/** Configuration, the start of actor systems and clusters, and serialization. Read {@code ActorSystems} first. */
@NullMarked
package dev.troupe.cluster;

import org.jspecify.annotations.NullMarked;
