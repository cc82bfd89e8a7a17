package dev.troupe.runtime;

import akka.actor.ExtendedActorSystem;
import dev.troupe.cluster.MessageSerializer;

/** Serializes Troupe's messages in an application's own cluster. Akka finds it by its name in {@code troupe-cluster.conf}. */
public final class HostSerializer extends MessageSerializer {
    public HostSerializer(ExtendedActorSystem system) {
        super(system, Member.PROTOCOL);
    }
}
