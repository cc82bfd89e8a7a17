package dev.troupe.shuffle;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Actor;
import dev.troupe.cluster.Message;
import java.util.concurrent.atomic.AtomicBoolean;

/** Answers other nodes' requests for the blocks of this one. It keeps nothing about them: they repeat what is lost. */
public final class BlockServer extends Actor<BlockServer.Request> {
    /** Asks for about {@code limit} bytes of a feed from {@code offset} on, and acknowledges all before it. */
    public record Request(FeedId feed, long offset, int limit, long ticket, ActorRef<BlockFetcher.Reply> replyTo)
            implements Message {}

    /** The most that is sent without credit, to a reader who asked before there was anything. */
    private static final int LATE_ANSWER_BYTES = 16 * 1024;

    private final BlockStore store;

    private BlockServer(ActorContext<Request> context, BlockStore store) {
        super(context);
        this.store = store;
    }

    static Behavior<Request> create(BlockStore store) {
        return Behaviors.setup(context -> new BlockServer(context, store));
    }

    @Override
    protected void on(Request request) {
        Feed feed = store.find(request.feed());
        if (feed == null) {
            request.replyTo().tell(new BlockFetcher.Gone(request.ticket()));
            return;
        }
        // The listener goes first: a block that the read just misses must still find it.
        AtomicBoolean answered = new AtomicBoolean();
        feed.onGrowth(() -> {
            if (!answered.getAndSet(true)) {
                int limit = Math.min(request.limit(), LATE_ANSWER_BYTES);
                self.tell(new Request(request.feed(), request.offset(), limit, request.ticket(), request.replyTo()));
            }
        });
        Chunk chunk;
        try {
            chunk = feed.read(request.offset(), request.limit());
        } catch (TroupeException _) {
            // Its file has just been freed, or has failed. If the blocks are still needed, they are made again.
            request.replyTo().tell(new BlockFetcher.Gone(request.ticket()));
            return;
        }
        if (!chunk.isEarly()) {
            answered.set(true);
        }
        request.replyTo().tell(new BlockFetcher.Delivery(request.ticket(), chunk));
    }
}
