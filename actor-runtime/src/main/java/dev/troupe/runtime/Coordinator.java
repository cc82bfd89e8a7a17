package dev.troupe.runtime;

import akka.actor.Address;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.cluster.Actor;
import dev.troupe.cluster.Membership;
import dev.troupe.config.Settings;
import java.util.List;
import java.util.Random;

/** Spawns the {@link Driver}s of a node, each with the workers that are up, and tells them when that changes. */
final class Coordinator extends Actor<Coordinator.Command> {
    sealed interface Command {}

    record Run(Engine.Planning planning, Settings settings, boolean timed, QueryResult result) implements Command {}

    private record ViewChanged(Membership.View view) implements Command {}

    private static final String DRIVER = "driver-";

    private final NodeResources node;
    private final Peer local;
    private final WorkerCount count;
    private List<Peer> workers = List.of();
    /** Each node counts from a random point of 2^64, which keeps ids apart without any agreement. */
    private long nextQuery = new Random().nextLong();

    private Coordinator(ActorContext<Command> context, NodeResources node, Peer local, WorkerCount count) {
        super(context);
        this.node = node;
        this.local = local;
        this.count = count;
        if (local.address().hasLocalScope()) {
            workers = List.of(local);
            count.set(workers, List.of());
        } else {
            Membership.spawn(context, context.messageAdapter(Membership.View.class, ViewChanged::new));
        }
    }

    static Behavior<Command> create(NodeResources node, Peer local, WorkerCount count) {
        return Behaviors.setup(context -> new Coordinator(context, node, local, count));
    }

    @Override
    protected void on(Command command) {
        switch (command) {
            case Run run when workers.isEmpty() -> run.result().end(count.shortage("No worker is up."));
            case Run run -> {
                long query = nextQuery++;
                context.spawn(Driver.create(query, run, workers, node), DRIVER + Long.toHexString(query));
            }
            case ViewChanged(Membership.View view) -> {
                workers = view.up().stream().map(this::peer).toList();
                count.set(workers, view.strangers());
                for (ActorRef<Void> child : context.getChildren()) {
                    if (child.path().name().startsWith(DRIVER)) {
                        child.<Driver.Command>unsafeUpcast().tell(new Driver.WorkersChanged(view.present()));
                    }
                }
            }
        }
    }

    private Peer peer(Address address) {
        return address.equals(local.address())
                ? local
                : new Peer(address, at(address, local.worker()), at(address, local.blocks()));
    }

    /** The actor that has the same path on another node as {@code twin} has here. */
    private <T> ActorRef<T> at(Address address, ActorRef<T> twin) {
        return ActorRefResolver.get(context.getSystem())
                .resolveActorRef(twin.path().toStringWithAddress(address));
    }
}
