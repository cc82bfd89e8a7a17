package dev.troupe.runtime.gateway;

import dev.troupe.Row;
import dev.troupe.config.Settings;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;

/** What a client asks. Each request has one answer: the value named here, or a {@link TroupeException}. */
sealed interface Request
        permits Request.Open,
                Request.Parse,
                Request.Pin,
                Request.Analyze,
                Request.GetSettings,
                Request.CountWorkers,
                Request.Execute,
                Request.Fetch,
                Request.GetProgress,
                Request.Cancel,
                Request.Close,
                CodeRequest,
                JobRequest {
    /** The first request, with the client's changes to the node's settings. Answered by {@link Done}. */
    record Open(Settings settings) implements Request {}

    /** Answered by a {@link Statement}. */
    record Parse(String sql, Map<String, Expr.Literal> parameters) implements Request {}

    /** Answered by a {@link Relation}. */
    record Pin(Relation relation) implements Request {}

    /** Answered by a {@link StructType}. */
    record Analyze(Relation relation) implements Request {}

    /** Answered by {@link Settings}. */
    record GetSettings() implements Request {}

    /** Answered by an {@link Integer}. */
    record CountWorkers() implements Request {}

    /** Starts a statement, whose result the client calls by a number of its choice. Answered by {@link Done}. */
    record Execute(long result, Statement statement) implements Request {}

    /** Answered by a {@link Page}. The statement runs only about a page ahead of these requests. */
    record Fetch(long result) implements Request {}

    /** Answered by a {@link QueryProgress}. */
    record GetProgress(long result) implements Request {}

    /** Answered by {@link Done}. The outcome comes out of a {@link Fetch}. */
    record Cancel(long result) implements Request {}

    /** Answered by {@link Done}, once the statement has stopped. A result that has ended is closed already. */
    record Close(long result) implements Request {}

    record Done() {}

    /** The next rows of a result. The first page comes as soon as the columns are known, so it may be empty. */
    record Page(StructType schema, List<Row> rows, boolean last) {}
}
