package dev.troupe.runtime;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Props;
import dev.troupe.cluster.Protocol;
import dev.troupe.cluster.Surrogate;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.config.Settings;
import dev.troupe.runtime.code.CodeLibrary;
import dev.troupe.shuffle.Shuffle;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** One node of an engine: an actor system with its resources, its worker and its coordinator. */
record Member(
        ActorSystem<?> system,
        NodeResources resources,
        ActorRef<Coordinator.Command> coordinator,
        WorkerCount workers) {
    /** What members say to each other. */
    static final Protocol PROTOCOL = new Protocol(
            Stream.of(
                            Shuffle.MESSAGES,
                            CodeLibrary.MESSAGES,
                            List.<Class<?>>of(Worker.Request.class, Driver.Report.class, NodeStatus.class))
                    .flatMap(List::stream)
                    .toList(),
            List.of(
                    new Surrogate<>(Bytes.class, byte[].class, Bytes::array, Bytes::new),
                    new Surrogate<>(BitSet.class, byte[].class, BitSet::toByteArray, BitSet::valueOf)));

    /** Spawns the actors, which end with {@code system}. */
    static Member start(ActorSystem<?> system, Settings settings) {
        NodeResources resources = new NodeResources(system, settings);
        ActorRef<Worker.Command> worker =
                system.systemActorOf(Worker.create(resources), "troupe-worker", Props.empty());
        Peer local = new Peer(system.address(), worker, resources.shuffle().server());
        WorkerCount workers = new WorkerCount();
        ActorRef<Coordinator.Command> coordinator = system.systemActorOf(
                Coordinator.create(resources, local, workers), "troupe-coordinator", Props.empty());
        return new Member(system, resources, coordinator, workers);
    }
}
