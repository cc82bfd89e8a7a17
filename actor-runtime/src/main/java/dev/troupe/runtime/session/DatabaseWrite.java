package dev.troupe.runtime.session;

import dev.troupe.syntax.Statement;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.jdbc.Database;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.ErrorCode;
import org.jspecify.annotations.Nullable;
import dev.troupe.spi.Result;
import dev.troupe.storage.jdbc.JdbcWrite;
import dev.troupe.types.StructType;

/** Streams a query's rows into a table of another database. */
final class DatabaseWrite {
private DatabaseWrite() {}

static void run(Statement.Write write, CommandQueries queries) {
if (!write.partitionColumns().isEmpty()) {
throw new TroupeException(ErrorCode.UNSUPPORTED_FEATURE, "partitionBy is for files, and not for JDBC.");
}
StatementScope scope = queries.scope();
Database database = new Database(FormatOptions.inZone(write.options(), scope.zone()));
try (JdbcWrite target = new JdbcWrite(database, scope.analyze(write.relation()).schema());
Result rows = new CommandQueries(queries.engine(), scope, new Cancellation()).start(write.relation())) {
queries.cancellation().passOnTo(new Feed(rows, target));
target.run(write.mode(), rows::next);
}
}

/** The rows on their way. Cancelling them also stops a statement that waits in the database. */
private record Feed(Result rows, JdbcWrite target) implements Result {
@Override
public StructType schema() {
return rows.schema();
}

@Override
public @Nullable Row next() {
return rows.next();
}

@Override
public void cancel() {
rows.cancel();
target.cancel();
}

@Override
public void close() {
rows.close();
}
}
}
