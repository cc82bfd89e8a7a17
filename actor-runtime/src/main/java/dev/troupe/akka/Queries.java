package dev.troupe.akka;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Actor;
import dev.troupe.spi.Result;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs statements for other actors of its system, all at once, and answers each with one message. */
public final class Queries extends Actor<Queries.Command> {
    public sealed interface Command {}

    /**
     * Runs any statement.
     *
     * @param parameters a value for each {@code :name}
     * @param maxRows a longer result is a failure, so that one reply cannot fill the heap
     */
    public record Run(
            String sql, Map<String, ? extends @Nullable Object> parameters, int maxRows, ActorRef<Reply> replyTo)
            implements Command {
        public static final int DEFAULT_MAX_ROWS = 100_000;

        public Run(String sql, Map<String, ? extends @Nullable Object> parameters, ActorRef<Reply> replyTo) {
            this(sql, parameters, DEFAULT_MAX_ROWS, replyTo);
        }

        public Run(String sql, ActorRef<Reply> replyTo) {
            this(sql, Map.of(), replyTo);
        }
    }

    /** Stops what {@code run} started, which is then answered with {@code QUERY_CANCELLED} unless it had ended. */
    public record Cancel(Run run) implements Command {}

    private record Ended(Work work, Reply reply) implements Command {}

    public sealed interface Reply {}

    public record Rows(StructType schema, List<Row> rows) implements Reply {}

    public record Failed(TroupeException failure) implements Reply {}

    private static final class Work {
        final Run run;
        final CompletableFuture<Result> started = new CompletableFuture<>();

        Work(Run run) {
            this.run = run;
        }

        void cancel() {
            var _ = started.thenAccept(Result::cancel);
        }
    }

    private final Session session;
    private final Set<Work> running = new HashSet<>();

    private Queries(ActorContext<Command> context, Session session) {
        super(context);
        this.session = session;
    }

    /** An actor for {@code session}. When it stops, it cancels its statements and leaves the session open. */
    public static Behavior<Command> create(Session session) {
        return Behaviors.setup(context -> new Queries(context, session));
    }

    @Override
    protected void on(Command command) {
        switch (command) {
            case Run run -> {
                Work work = new Work(run);
                running.add(work);
                context.pipeToSelf(
                        Blocking.call(() -> collect(work)),
                        (rows, thrown) ->
                                new Ended(work, thrown == null ? rows : new Failed(TroupeException.from(thrown))));
            }
            case Cancel(Run run) ->
                running.stream().filter(work -> work.run.equals(run)).forEach(Work::cancel);
            case Ended(Work work, Reply reply) -> {
                running.remove(work);
                work.run.replyTo().tell(reply);
            }
        }
    }

    @Override
    protected void stopped() {
        for (Work work : running) {
            work.cancel();
            work.run
                    .replyTo()
                    .tell(new Failed(new TroupeException(
                            ErrorCode.SESSION_CLOSED, "The actor that ran the statement has stopped.")));
        }
    }

    private Rows collect(Work work) {
        try (Result result = session.execute(work.run.sql(), work.run.parameters())) {
            work.started.complete(result);
            List<Row> rows = new ArrayList<>();
            for (Row row = result.next(); row != null; row = result.next()) {
                if (rows.size() >= work.run.maxRows()) {
                    throw new TroupeException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "The result has more than %d rows. Raise maxRows, or read it with TroupeStreams.source."
                                    .formatted(work.run.maxRows()));
                }
                rows.add(row);
            }
            return new Rows(result.schema(), Collections.unmodifiableList(rows));
        }
    }
}
