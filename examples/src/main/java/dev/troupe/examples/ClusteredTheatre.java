package dev.troupe.examples;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.AskPattern;
import akka.actor.typed.javadsl.Behaviors;
import akka.cluster.typed.Cluster;
import akka.cluster.typed.Join;
import akka.stream.javadsl.Source;
import com.typesafe.config.ConfigFactory;
import dev.troupe.RowFactory;
import dev.troupe.TroupeException;
import dev.troupe.akka.Queries;
import dev.troupe.akka.TroupeExtension;
import dev.troupe.akka.TroupeStreams;
import dev.troupe.types.DataTypes;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/**
 * An Akka application of three members, here in one JVM: a front desk and two workers. It streams tickets into a table in
 * the warehouse that it is given, has an actor query them, and streams another result back.
 */
public final class ClusteredTheatre {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final List<String> PLAYS = List.of("Hamlet", "Medea", "Faust");
    private static final StructType TICKET = StructType.of(
            new StructField("seat", DataTypes.IntegerType), new StructField("play", DataTypes.StringType));

    private ClusteredTheatre() {}

    sealed interface Command {}

    record CountSold(String play, ActorRef<String> replyTo) implements Command {}

    private record Counted(CountSold question, Queries.Reply reply) implements Command {}

    /** Passes each question on to Troupe, and is free for the next while the query runs. */
    static Behavior<Command> clerk() {
        return Behaviors.setup(context -> {
            ActorRef<Queries.Command> troupe =
                    TroupeExtension.get(context.getSystem()).queries();
            return Behaviors.receiveMessage(command -> {
                switch (command) {
                    case CountSold question ->
                        context.ask(
                                Queries.Reply.class,
                                troupe,
                                PATIENCE,
                                replyTo -> new Queries.Run(
                                        "SELECT count(*) FROM tickets WHERE play = :play",
                                        Map.of("play", question.play()),
                                        replyTo),
                                (reply, timeout) -> new Counted(
                                        question,
                                        timeout == null ? reply : new Queries.Failed(TroupeException.from(timeout))));
                    case Counted(CountSold question, Queries.Rows sold) ->
                        question.replyTo()
                                .tell(question.play() + " has sold "
                                        + sold.rows().getFirst().getLong(0));
                    case Counted(CountSold question, Queries.Failed failed) ->
                        question.replyTo().tell(failed.failure().problem());
                }
                return Behaviors.same();
            });
        });
    }

    public static void main(String[] arguments) {
        ActorSystem<Command> desk = member(clerk(), "desk", arguments[0]);
        List<ActorSystem<?>> members = List.of(
                desk,
                member(Behaviors.empty(), "worker", arguments[0]),
                member(Behaviors.empty(), "worker", arguments[0]));
        try {
            members.forEach(member -> Cluster.get(member).manager().tell(Join.create(desk.address())));
            TroupeExtension troupe = TroupeExtension.get(desk);
            await(troupe.whenWorkersUp(2, PATIENCE));

            long written = await(Source.range(0, 9_999)
                    .map(seat -> RowFactory.create(seat, PLAYS.get(seat % PLAYS.size())))
                    .runWith(TroupeStreams.sink(troupe.session(), "tickets", TICKET), desk));
            System.out.println("Wrote " + written + " tickets on " + troupe.workers() + " workers");

            System.out.println(await(AskPattern.<Command, String>ask(
                    desk, replyTo -> new CountSold("Hamlet", replyTo), PATIENCE, desk.scheduler())));

            await(TroupeStreams.source(
                            troupe.session(), "SELECT play, max(seat) FROM tickets GROUP BY play ORDER BY play")
                    .runForeach(
                            row -> System.out.println("The last seat for " + row.getString(0) + " is " + row.getInt(1)),
                            desk));
        } finally {
            members.forEach(ActorSystem::terminate);
            members.forEach(member -> await(member.getWhenTerminated()));
        }
    }

    private static <T> ActorSystem<T> member(Behavior<T> guardian, String role, String warehouse) {
        return ActorSystem.create(
                guardian,
                "theatre",
                ConfigFactory.parseMap(Map.of("akka.cluster.roles", List.of(role), "troupe.warehouse", warehouse))
                        .withFallback(ConfigFactory.load("theatre")));
    }

    private static <T> T await(CompletionStage<T> stage) {
        return stage.toCompletableFuture().join();
    }
}
