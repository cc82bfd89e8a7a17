/**
 * Sessions for clients that are not part of the cluster. After a {@code Handshake}, a connection carries numbered
 * calls on one session, and their answers in any order. Read {@code Request} first.
 */
@NullMarked
package dev.troupe.runtime.gateway;

import org.jspecify.annotations.NullMarked;
