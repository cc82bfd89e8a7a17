package dev.troupe.cluster;

import akka.actor.Address;
import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Adapter;
import akka.actor.typed.javadsl.Behaviors;
import akka.cluster.Cluster;
import akka.cluster.ClusterEvent;
import akka.cluster.ClusterEvent.ClusterDomainEvent;
import akka.cluster.ClusterEvent.MemberEvent;
import akka.cluster.ClusterEvent.ReachabilityEvent;
import akka.cluster.ClusterEvent.UnreachableMember;
import akka.cluster.Member;
import akka.cluster.MemberStatus;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Boils a cluster's events down to which workers there are. */
public final class Membership extends Actor<ClusterDomainEvent> {
    /**
     * The workers that this node can reach.
     *
     * @param up those that take new work, in the same order on every node
     * @param present those and the ones that are leaving, but have not gone yet
     */
    public record View(List<Address> up, Set<Address> present) {}

    private static final String WORKER_ROLE = "worker";

    private final ActorRef<View> observer;
    private final Map<Address, MemberStatus> workers = new TreeMap<>(Member.addressOrdering());
    private final Set<Address> unreachable = new HashSet<>();

    private Membership(ActorContext<ClusterDomainEvent> context, ActorRef<View> observer) {
        super(context);
        this.observer = observer;
        Cluster.get(context.getSystem())
                .subscribe(
                        Adapter.toClassic(self),
                        ClusterEvent.initialStateAsEvents(),
                        MemberEvent.class,
                        ReachabilityEvent.class);
    }

    /** Tells {@code observer} the view after each change. */
    public static Behavior<ClusterDomainEvent> create(ActorRef<View> observer) {
        return Behaviors.setup(context -> new Membership(context, observer));
    }

    @Override
    protected void on(ClusterDomainEvent event) {
        switch (event) {
            case MemberEvent change
            when change.member().status().equals(MemberStatus.removed()) -> {
                workers.remove(change.member().address());
                unreachable.remove(change.member().address());
            }
            case MemberEvent change
            when change.member().hasRole(WORKER_ROLE) ->
                workers.put(change.member().address(), change.member().status());
            case UnreachableMember silent -> unreachable.add(silent.member().address());
            case ReachabilityEvent back -> unreachable.remove(back.member().address());
            default -> {}
        }
        observer.tell(new View(
                reachable(Set.of(MemberStatus.up())),
                Set.copyOf(reachable(Set.of(MemberStatus.up(), MemberStatus.leaving())))));
    }

    private List<Address> reachable(Set<MemberStatus> statuses) {
        return workers.entrySet().stream()
                .filter(worker -> statuses.contains(worker.getValue()) && !unreachable.contains(worker.getKey()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
