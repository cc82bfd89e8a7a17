package dev.troupe.shuffle;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.cluster.Actor;
import dev.troupe.cluster.Message;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Pulls feeds from other nodes into this one's {@link Download}s: one chunk of a feed at a time, and from each peer
 * only as many as its credit allows. A chunk counts only at the offset that is due, so a repeated one does no harm.
 */
final class BlockFetcher extends Actor<BlockFetcher.Command> {
    sealed interface Command {}

    /** Starts a download, or goes on with one that had run too far ahead of its reader. */
    record Pull(Download download) implements Command {}

    record Drop(Download download) implements Command {}

    private record Repeat() implements Command {}

    sealed interface Reply extends Command, Message {}

    record Delivery(long ticket, Chunk chunk) implements Reply {}

    record Gone(long ticket) implements Reply {}

    private static final class Transfer {
        final Download download;
        long offset;
        /** Whether a request is out, or the server has promised to answer once it has something. */
        boolean asked;
        /** Whether it already was at the last repeat. */
        boolean overdue;

        Transfer(Download download) {
            this.download = download;
        }
    }

    private final Limits limits;
    private final Map<Long, Transfer> transfers = new HashMap<>();
    private final Map<ActorRef<BlockServer.Request>, PeerCredit<Transfer>> credits = new HashMap<>();

    private BlockFetcher(ActorContext<Command> context, Limits limits) {
        super(context);
        this.limits = limits;
    }

    static Behavior<Command> create(Limits limits) {
        return Behaviors.setup(context -> new BlockFetcher(context, limits));
    }

    @Override
    protected void on(Command command) {
        switch (command) {
            case Pull(Download download) -> pull(download);
            case Drop(Download download) -> drop(download.ticket());
            case Delivery(long ticket, Chunk chunk) -> receive(ticket, chunk);
            case Gone(long ticket) -> {
                Transfer transfer = transfers.get(ticket);
                if (transfer != null) {
                    transfer.download.fail(
                            BlockStore.missing(transfer.download.address().feed()));
                    drop(ticket);
                }
            }
            case Repeat() -> repeat();
        }
    }

    private void pull(Download download) {
        if (!download.isOver()) {
            Transfer transfer = transfers.computeIfAbsent(download.ticket(), _ -> new Transfer(download));
            withCredit(transfer, credit -> credit.ask(transfer));
            startRepeating(new Repeat());
        }
    }

    private void receive(long ticket, Chunk chunk) {
        Transfer transfer = transfers.get(ticket);
        if (transfer == null || transfer.offset != chunk.offset()) {
            return;
        }
        withCredit(transfer, credit -> credit.release(transfer));
        transfer.asked = chunk.isEarly();
        transfer.overdue = false;
        if (chunk.isEarly()) {
            return;
        }
        transfer.offset = chunk.end();
        if (transfer.download.accept(chunk)) {
            pull(transfer.download);
        } else if (transfer.download.isOver()) {
            drop(ticket);
        }
    }

    private void drop(long ticket) {
        Transfer transfer = transfers.remove(ticket);
        if (transfer != null) {
            withCredit(transfer, credit -> credit.release(transfer));
        }
    }

    private void repeat() {
        for (Transfer transfer : transfers.values()) {
            if (transfer.overdue) {
                withCredit(transfer, credit -> {
                    credit.release(transfer);
                    credit.ask(transfer);
                });
            } else {
                transfer.overdue = transfer.asked;
            }
        }
        if (transfers.isEmpty()) {
            stopRepeating();
        }
    }

    /** Changes the account of the transfer's peer, and sends the requests that then have credit. */
    private void withCredit(Transfer transfer, Consumer<PeerCredit<Transfer>> change) {
        ActorRef<BlockServer.Request> server = transfer.download.address().server();
        PeerCredit<Transfer> credit =
                credits.computeIfAbsent(server, _ -> new PeerCredit<>(limits.peerCredit(), limits.chunk()));
        change.accept(credit);
        for (Transfer next : credit.grant()) {
            next.asked = true;
            next.overdue = false;
            Download download = next.download;
            server.tell(new BlockServer.Request(
                    download.address().feed(), next.offset, limits.chunk(), download.ticket(), self.narrow()));
        }
        if (credit.isIdle()) {
            credits.remove(server);
        }
    }
}
