package dev.troupe.runtime.gateway;

import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.spi.Backend;
import dev.troupe.spi.Result;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.types.StructType;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session on a cluster, through the gateway of one of its nodes. Paths in statements are that node's. */
public final class GatewayClient implements Backend {

    private final Calls calls;

    private GatewayClient(Calls calls) {
        this.calls = calls;
    }

    /**
     * Opens a session at {@code troupe://host:port}.
     *
     * @param token the gateway's token, or null for the one in {@link Setting#CREDENTIALS}
     * @param settings laid over the node's. Those that are read when an engine starts stay as the node has them
     */
    public static GatewayClient connect(URI gateway, @Nullable String token, Settings settings) {
        return new GatewayClient(open(gateway, token, settings));
    }

    /** Opens a session for the process of a job, whose progress then includes the session's queries. */
    public static GatewayClient ofJob(String id, URI gateway, Settings settings) {
        return new GatewayClient(open(gateway, null, settings, new JobRequest.WorkFor(id)));
    }

    /** Connects, and makes the requests of {@code introduction}, which have no answer but {@link Request.Done}. */
    static Calls open(URI gateway, @Nullable String token, Settings settings, Request... introduction) {
        Calls calls = Dialer.dial(gateway, token, settings);
        try {
            calls.call(new Request.Open(sessionScoped(settings)), Request.Done.class);
            Stream.of(introduction).forEach(request -> calls.call(request, Request.Done.class));
            return calls;
        } catch (TroupeException e) {
            calls.close();
            throw e;
        }
    }

    /** How many workers the node sees. A script can ask until its cluster is complete. */
    public int workers() {
        return calls.call(new Request.CountWorkers(), Integer.class);
    }

    @Override
    public Statement parse(String sql, Map<String, Expr.Literal> parameters) {
        return calls.call(new Request.Parse(sql, parameters), Statement.class);
    }

    @Override
    public Relation pin(Relation relation) {
        return calls.call(new Request.Pin(relation), Relation.class);
    }

    @Override
    public StructType schema(Relation relation) {
        return calls.call(new Request.Analyze(relation), StructType.class);
    }

    @Override
    public Result execute(Statement statement) {
        return new RemoteResult(calls, statement);
    }

    @Override
    public Settings settings() {
        return calls.call(new Request.GetSettings(), Settings.class);
    }

    @Override
    public void close() {
        calls.close();
    }

    private static Settings sessionScoped(Settings settings) {
        Map<String, String> overrides = new HashMap<>(settings.overrides());
        overrides.keySet().removeIf(key -> Setting.named(key).scope() == Setting.Scope.ENGINE);
        return new Settings(overrides);
    }
}
