package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.runtime.Engine;
import dev.troupe.spi.Result;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.Relation;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.util.List;
import java.util.function.Function;

/** Hands each statement about the catalog to the class for its family. */
final class CatalogCommands {
    /** How often a statement starts over because another writer changed what it had read. */
    private static final int MOST_ATTEMPTS = 5;

    private final Engine engine;
    private final SessionSettings settings;
    private final TemporaryViews views;

    CatalogCommands(Engine engine, SessionSettings settings, TemporaryViews views) {
        this.engine = engine;
        this.settings = settings;
        this.views = views;
    }

    Reply run(CatalogCommand command, StatementScope scope, Cancellation cancellation) {
        if (command instanceof CatalogCommand.InsertEach(List<CatalogCommand.Insert> inserts)) {
            return insertEach(inserts, scope, cancellation);
        }
        return repeating(scope, latest -> run(command, new CommandQueries(engine, latest, cancellation)));
    }

    /** One that starts over must not repeat those before it. */
    private Reply insertEach(List<CatalogCommand.Insert> inserts, StatementScope scope, Cancellation cancellation) {
        // A mistake in the last must show before the first has committed.
        inserts.forEach(insert -> new WriteCommands(new CommandQueries(engine, scope, cancellation)).check(insert));
        long written = 0;
        for (CatalogCommand.Insert insert : inserts) {
            written += repeating(
                    scope,
                    latest -> new WriteCommands(new CommandQueries(engine, latest, cancellation)).insert(insert));
        }
        return changed(written, scope);
    }

    private static <T> T repeating(StatementScope scope, Function<StatementScope, T> work) {
        StatementScope latest = scope;
        for (int attempt = 1; ; attempt++) {
            try {
                return work.apply(latest);
            } catch (TroupeException e) {
                if (e.code() != ErrorCode.CONCURRENT_MODIFICATION || attempt == MOST_ATTEMPTS) {
                    throw e;
                }
                latest = scope.renewed();
            }
        }
    }

    private Reply run(CatalogCommand command, CommandQueries queries) {
        StatementScope scope = queries.scope();
        DefinitionCommands definitions = new DefinitionCommands(queries, views);
        WriteCommands writes = new WriteCommands(queries);
        StatisticsCommands statistics = new StatisticsCommands(queries);
        MaterializedViews materialized = new MaterializedViews(queries);
        ShowCommands shows = new ShowCommands(scope);
        return switch (command) {
            case CatalogCommand.CreateSchema create -> done(() -> definitions.createSchema(create));
            case CatalogCommand.DropSchema drop -> done(() -> definitions.dropSchema(drop));
            case CatalogCommand.UseSchema use ->
                done(() -> settings.set(Setting.SCHEMA.key(), scope.catalog().requireSchema(use.name())));
            case CatalogCommand.CreateTable create -> done(() -> new TableCreation(queries, create, _ -> {}).run());
            case CatalogCommand.CreateTableLike create -> done(() -> definitions.createTableLike(create));
            case CatalogCommand.CreateMaterializedView create -> done(() -> materialized.create(create));
            case CatalogCommand.RefreshMaterializedView refresh -> done(() -> materialized.refresh(refresh));
            case CatalogCommand.DropMaterializedView drop -> done(() -> materialized.drop(drop));
            case CatalogCommand.CreateView create -> done(() -> definitions.createView(create));
            case CatalogCommand.DropTable drop -> done(() -> definitions.dropTable(drop));
            case CatalogCommand.DropView drop -> done(() -> definitions.dropView(drop));
            case CatalogCommand.Rename rename -> done(() -> definitions.rename(rename));
            case CatalogCommand.Alter alter -> done(() -> definitions.alter(alter));
            case CatalogCommand.Redistribute alter -> done(() -> new RewriteCommands(queries).redistribute(alter));
            case CatalogCommand.Optimize optimize -> done(() -> new RewriteCommands(queries).optimize(optimize));
            case CatalogCommand.Insert insert -> changed(writes.insert(insert), scope);
            case CatalogCommand.InsertEach _ -> throw new IllegalStateException("Each of its inserts is a command");
            case CatalogCommand.Change change ->
                changed(
                        new ChangeCommands(queries, change.definitions(), change.table(), change.alias())
                                .change(change.change()),
                        scope);
            case CatalogCommand.Merge merge ->
                changed(
                        new ChangeCommands(queries, merge.definitions(), merge.table(), merge.alias()).merge(merge),
                        scope);
            case CatalogCommand.Copy copy -> changed(writes.copy(copy), scope);
            case CatalogCommand.Truncate truncate -> done(() -> writes.truncate(truncate));
            case CatalogCommand.Vacuum _ -> done(queries.catalog()::vacuum);
            case CatalogCommand.CreateStatistics create -> done(() -> statistics.create(create));
            case CatalogCommand.Refresh refresh ->
                done(() -> scope.analyze(new Relation.Named(refresh.table(), Origin.UNKNOWN)));
            case CatalogCommand.DropStatistics drop -> done(() -> statistics.drop(drop));
            case CatalogCommand.ShowStatistics show -> statistics.show(show);
            case CatalogCommand.ShowSchemas show -> shows.schemas(show);
            case CatalogCommand.ShowTables show -> shows.tables(show);
            case CatalogCommand.ShowFunctions show -> shows.functions(show);
            case CatalogCommand.Show show -> shows.aspect(show);
            case CatalogCommand.Describe describe -> shows.describe(describe);
        };
    }

    private static Reply changed(long rows, StatementScope scope) {
        return scope.settings().get(Setting.UPDATE_COUNTS)
                ? Reply.of(new StructField(Result.UPDATE_COUNT, Primitive.BIGINT, false))
                        .row(rows)
                : Reply.nothing();
    }

    private static Reply done(Runnable work) {
        work.run();
        return Reply.nothing();
    }
}
