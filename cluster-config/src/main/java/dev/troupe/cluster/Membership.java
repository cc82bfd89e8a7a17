package dev.troupe.cluster;

import akka.actor.Address;
import akka.actor.typed.ActorRef;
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
import akka.cluster.UniqueAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Boils a cluster's events down to which workers there are.
 *
 * <p>The role alone proves nothing in an application's cluster: a member may have it and lack Troupe, or have another
 * build, and would then drop its orders without a word. So a member counts once it is seen to have this very actor,
 * whose name includes the build. The question is Akka's own, which every member understands.
 */
public final class Membership extends Actor<Membership.Command> {
    /**
     * The members with the worker role that this node can reach.
     *
     * @param up those that take new work, in the same order on every node
     * @param present those and the ones that are leaving, but have not gone yet
     * @param strangers those that would be up, had they been seen to run this build of Troupe
     */
    public record View(List<Address> up, Set<Address> present, List<Address> strangers) {}

    sealed interface Command {}

    private record Changed(ClusterDomainEvent event) implements Command {}

    /** Looks for this actor on another member, and if it is not there again after {@code pause}. */
    private record Seek(UniqueAddress member, Duration pause) implements Command {}

    private record Sought(Seek search, boolean found) implements Command {}

    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
    private static final String WORKER_ROLE = "worker";
    private static final Duration FIRST_PAUSE = Duration.ofMillis(20);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);
    private static final Duration SEARCH_TIMEOUT = Duration.ofSeconds(5);

    private final ActorRef<View> observer;
    private final Map<Address, Member> workers = new TreeMap<>(Member.addressOrdering());
    private final Set<UniqueAddress> recognized = new HashSet<>();
    private final Set<Address> unreachable = new HashSet<>();

    private Membership(ActorContext<Command> context, ActorRef<View> observer) {
        super(context);
        this.observer = observer;
        Cluster cluster = Cluster.get(context.getSystem());
        recognized.add(cluster.selfUniqueAddress());
        cluster.subscribe(
                Adapter.toClassic(context.messageAdapter(ClusterDomainEvent.class, Changed::new)),
                ClusterEvent.initialStateAsEvents(),
                MemberEvent.class,
                ReachabilityEvent.class);
    }

    /** Tells {@code observer} the view after each change. From now on, other members take this one to be ready for work. */
    public static void spawn(ActorContext<?> parent, ActorRef<View> observer) {
        parent.spawn(
                Behaviors.<Command>setup(context -> new Membership(context, observer)),
                "membership-" + MessageSerializer.codecOf(parent.getSystem()).fingerprint());
    }

    /** Why these members get no work, and what to do about it. */
    public static String explain(List<Address> strangers) {
        return "This build of Troupe does not answer at %s, despite the role `%s`. A worker needs the same build, and this line in application.conf: include required(classpath(\"troupe-cluster.conf\"))"
                .formatted(
                        strangers.stream().map(ActorSystems::hostAndPort).collect(Collectors.joining(", ")),
                        WORKER_ROLE);
    }

    @Override
    protected void on(Command command) {
        switch (command) {
            case Changed(ClusterDomainEvent event) -> {
                note(event);
                publish();
            }
            case Seek search -> seek(search);
            case Sought(Seek search, boolean found) -> {
                if (isWorker(search.member())) {
                    conclude(search, found);
                }
            }
        }
    }

    private void note(ClusterDomainEvent event) {
        switch (event) {
            case MemberEvent change
            when change.member().status().equals(MemberStatus.removed()) -> {
                workers.remove(change.member().address());
                unreachable.remove(change.member().address());
                recognized.remove(change.member().uniqueAddress());
            }
            case MemberEvent change
            when change.member().hasRole(WORKER_ROLE) -> {
                UniqueAddress member = change.member().uniqueAddress();
                if (!isWorker(member) && !recognized.contains(member)) {
                    seek(new Seek(member, FIRST_PAUSE));
                }
                workers.put(member.address(), change.member());
            }
            case UnreachableMember silent -> unreachable.add(silent.member().address());
            case ReachabilityEvent back -> unreachable.remove(back.member().address());
            default -> {}
        }
    }

    private void seek(Seek search) {
        String twin = self.path().toStringWithAddress(search.member().address());
        context.pipeToSelf(
                context.getSystem().classicSystem().actorSelection(twin).resolveOne(SEARCH_TIMEOUT),
                (_, failure) -> new Sought(search, failure == null));
    }

    /** The search never ends, since an application may start Troupe at any time. */
    private void conclude(Seek search, boolean found) {
        if (found) {
            recognized.add(search.member());
            publish();
            return;
        }
        Duration next = search.pause();
        if (next.compareTo(LONGEST_PAUSE) < 0) {
            next = next.multipliedBy(2);
            if (next.compareTo(LONGEST_PAUSE) >= 0) {
                next = LONGEST_PAUSE;
                LOG.warn("{}", explain(List.of(search.member().address())));
            }
        }
        context.scheduleOnce(search.pause(), self, new Seek(search.member(), next));
    }

    private boolean isWorker(UniqueAddress member) {
        Member known = workers.get(member.address());
        return known != null && known.uniqueAddress().equals(member);
    }

    private void publish() {
        Set<MemberStatus> up = Set.of(MemberStatus.up());
        observer.tell(new View(
                reachable(up, true),
                Set.copyOf(reachable(Set.of(MemberStatus.up(), MemberStatus.leaving()), true)),
                reachable(up, false)));
    }

    private List<Address> reachable(Set<MemberStatus> statuses, boolean withTroupe) {
        return workers.values().stream()
                .filter(worker ->
                        statuses.contains(worker.status()) && recognized.contains(worker.uniqueAddress()) == withTroupe)
                .map(Member::address)
                .filter(address -> !unreachable.contains(address))
                .toList();
    }
}
