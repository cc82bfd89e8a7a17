package dev.troupe.cluster;

import akka.actor.AbstractActor;
import akka.actor.ActorRef;
import akka.actor.ActorSystem;
import akka.actor.PoisonPill;
import akka.actor.Props;
import java.time.Duration;

/**
 * Sees to it that a node's system ends. Akka's transport waits without limit for its streams, and a TLS stream that is cut
 * off while it sends may never complete. This actor stops as the system begins to end, and soon after stops all streams.
 */
final class StreamReaper extends AbstractActor {
    private static final Duration GRACE = Duration.ofSeconds(3);

    static void spawn(ActorSystem system) {
        system.actorOf(Props.create(StreamReaper.class, StreamReaper::new), "stream-reaper");
    }

    @Override
    public Receive createReceive() {
        return emptyBehavior();
    }

    @Override
    public void postStop() {
        ActorSystem system = getContext().getSystem();
        system.scheduler()
                .scheduleOnce(
                        GRACE,
                        () -> system.actorSelection("/system/Materializers")
                                .tell(PoisonPill.getInstance(), ActorRef.noSender()),
                        system.dispatcher());
    }
}
