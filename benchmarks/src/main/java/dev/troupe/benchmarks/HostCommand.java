package dev.troupe.benchmarks;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Behaviors;
import akka.cluster.typed.Cluster;
import akka.cluster.typed.Join;
import akka.stream.javadsl.Sink;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.troupe.akka.TroupeExtension;
import dev.troupe.akka.TroupeStreams;
import dev.troupe.config.Setting;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/**
 * Times an application's own actors beside Troupe. Requests are due at a fixed rate and timed from when they were due, so
 * a pause counts for every request that it delays.
 */
@Command(
        name = "host",
        description = "Times the replies of an Akka application's own actors, idle and while TPC-H runs in it.")
final class HostCommand implements Callable<Integer> {
    private static final Duration INTERVAL = Duration.ofMillis(2);
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int LIMIT_MILLIS = 50;

    @ParentCommand
    private Bench bench = new Bench();

    @Option(names = "--scale", description = "The scale factor of TPC-H.")
    private BigDecimal scale = BigDecimal.ONE;

    @Option(
            names = "--members",
            description = "Members of the cluster, all workers and in this JVM. 1 is a local system.")
    private int members = 2;

    @Option(names = "--seconds", description = "How long to measure each phase. The last round of TPC-H is completed.")
    private int seconds = 20;

    private record Request(long dueNanos, Queue<Double> millis) {}

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (members < 1 || seconds < 1 || scale.signum() <= 0) {
            throw new BenchException("The scale, the members and the seconds must be above 0.");
        }
        Suite suite = new Tpch(scale.doubleValue());
        DataSet data = bench.dataSet(suite);
        Collection<String> queries = suite.queries().values();
        List<ActorSystem<Request>> systems = Stream.generate(() -> ActorSystem.create(replier(), "host", config()))
                .limit(members)
                .toList();
        try {
            ActorSystem<Request> first = systems.getFirst();
            if (members > 1) {
                systems.forEach(system -> Cluster.get(system).manager().tell(Join.create(first.address())));
            }
            TroupeExtension troupe = TroupeExtension.get(first);
            troupe.whenWorkersUp(members, PATIENCE).toCompletableFuture().join();
            data.tables()
                    .forEach(table -> troupe.session()
                            .sql("CREATE TEMPORARY VIEW %s USING orc OPTIONS (path %s)"
                                    .formatted(table, data.orcLocation(table))));

            System.out.printf(
                    "%s on %d cores, %d members: milliseconds until a reply%n%-8s%9s%9s%9s%9s%n",
                    suite.title(),
                    Runtime.getRuntime().availableProcessors(),
                    members,
                    "",
                    "requests",
                    "median",
                    "99%",
                    "max");
            report("idle", measure(systems, () -> LockSupport.parkNanos(INTERVAL.toNanos())));
            Collection<Double> busy = measure(
                    systems,
                    () -> queries.forEach(sql -> TroupeStreams.source(troupe.session(), sql)
                            .runWith(Sink.ignore(), first)
                            .toCompletableFuture()
                            .join()));
            report("TPC-H", busy);
            if (Timings.percentile(busy, 99) >= LIMIT_MILLIS) {
                throw new BenchException("The 99th percentile is not under " + LIMIT_MILLIS + " ms.");
            }
            return 0;
        } finally {
            systems.forEach(ActorSystem::terminate);
            systems.forEach(
                    system -> system.getWhenTerminated().toCompletableFuture().join());
        }
    }

    /** Sends requests to each member in turn, while {@code load} is repeated on another thread. */
    private Collection<Double> measure(List<? extends ActorRef<Request>> actors, Runnable load) {
        long start = System.nanoTime();
        CompletableFuture<Void> loading = CompletableFuture.runAsync(
                () -> {
                    while (System.nanoTime() - start < TimeUnit.SECONDS.toNanos(seconds)) {
                        load.run();
                    }
                },
                Thread::startVirtualThread);
        Queue<Double> millis = new ConcurrentLinkedQueue<>();
        int sent = 0;
        for (; !loading.isDone(); sent++) {
            long due = start + sent * INTERVAL.toNanos();
            while (System.nanoTime() - due < 0) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            actors.get(sent % actors.size()).tell(new Request(due, millis));
        }
        loading.join();
        while (millis.size() < sent) {
            LockSupport.parkNanos(INTERVAL.toNanos());
        }
        return millis;
    }

    /** An actor that passes each request to another for the reply, both on the default dispatcher. */
    private static Behavior<Request> replier() {
        return Behaviors.setup(context -> {
            ActorRef<Request> asker = context.spawnAnonymous(Behaviors.receiveMessage(reply -> {
                reply.millis().add((System.nanoTime() - reply.dueNanos()) / 1e6);
                return Behaviors.same();
            }));
            return Behaviors.receiveMessage(request -> {
                asker.tell(request);
                return Behaviors.same();
            });
        });
    }

    private Config config() {
        String cluster = """
include required(classpath("troupe-cluster.conf"))
akka.actor.provider = cluster
akka.remote.artery.canonical { hostname = "127.0.0.1", port = 0 }
akka.cluster { roles = [worker], jmx.enabled = off }
""";
        return ConfigFactory.load(ConfigFactory.parseMap(Map.of(
                        "akka.loglevel",
                        "ERROR",
                        Setting.MEMORY_LIMIT.key(),
                        Setting.MEMORY_LIMIT.defaultValue() / members,
                        Setting.CACHE_SIZE.key(),
                        Setting.CACHE_SIZE.defaultValue() / members))
                .withFallback(ConfigFactory.parseString(members > 1 ? cluster : "")));
    }

    private static void report(String phase, Collection<Double> millis) {
        System.out.printf(
                Locale.ROOT,
                "%-8s%9d%9.2f%9.2f%9.2f%n",
                phase,
                millis.size(),
                Timings.percentile(millis, 50),
                Timings.percentile(millis, 99),
                Collections.max(millis));
    }
}
