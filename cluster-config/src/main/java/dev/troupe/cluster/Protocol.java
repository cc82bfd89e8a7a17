package dev.troupe.cluster;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.ActorSystem;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** All that nodes say to each other: the roots of their {@link Message}s, and the surrogates that those need. */
public record Protocol(List<Class<?>> roots, List<Surrogate<?, ?>> surrogates) {
    /** A codec that resolves actor references in {@code system}, which it asks for only when it meets one. */
    Codec codec(Supplier<ActorSystem<?>> system) {
        Surrogate<?, ?> references = new Surrogate<>(
                ActorRef.class,
                String.class,
                reference -> ActorRefResolver.get(system.get()).toSerializationFormat((ActorRef<?>) reference),
                path -> ActorRefResolver.get(system.get()).resolveActorRef(path));
        return new Codec(
                roots, Stream.concat(surrogates.stream(), Stream.of(references)).toList());
    }
}
