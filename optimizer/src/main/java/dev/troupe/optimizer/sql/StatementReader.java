package dev.troupe.optimizer.sql;

import dev.troupe.Origin;
import dev.troupe.SaveMode;
import dev.troupe.config.Setting;
import dev.troupe.optimizer.sql.grammar.SqlGrammar;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AdviseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CacheTableContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ClearCacheContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateTemporaryViewContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ExplainContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.OnCatalogContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.QueryStatementContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ResetContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SetContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SetTimeZoneContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SettingKeyContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowSettingContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.StatementContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.UncacheTableContext;
import dev.troupe.storage.jdbc.Database;
import dev.troupe.syntax.CacheCommand;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;

/** Reads statements. */
final class StatementReader {
    private static final String PATH = "path";
    /** GaussDB's name for the setting that {@code USE} changes. */
    private static final String CURRENT_SCHEMA = "current_schema";

    private final Source source;
    private final QueryReader queries;

    StatementReader(Source source) {
        this.source = source;
        queries = new QueryReader(source);
    }

    Statement statement(StatementContext statement) {
        Origin origin = source.origin(statement);
        return switch (statement) {
            case QueryStatementContext query -> new Statement.Query(queries.query(query.query()));
            case ExplainContext explain ->
                new Statement.Explain(queries.query(explain.query()), ExplainReader.options(explain, source));
            case AdviseContext advise ->
                new Statement.Advise(advise.query().stream().map(queries::query).toList(), origin);
            case CreateTemporaryViewContext create -> createView(create);
            case SqlGrammar.WriteDirectoryContext write ->
                new Statement.Write(
                        queries.with(write.with(), queries.query(write.query())),
                        fileFormat(write),
                        Literals.string(write.STRING().getText()),
                        SaveMode.Overwrite,
                        Map.copyOf(Options.of(
                                write.optionList() == null
                                        ? null
                                        : write.optionList().pairs(),
                                source)),
                        List.of(),
                        origin);
            case OnCatalogContext command ->
                new CatalogCommandReader(source, queries).statement(command.catalogCommand());
            case SetContext set
            when set.settingValue() != null && key(set.settingKey()).equals(Setting.SCHEMA.key()) ->
                new Statement.OnCatalog(new CatalogCommand.UseSchema(settingValue(set.settingValue())), origin);
            case CacheTableContext cache ->
                new Statement.OnCache(
                        new CacheCommand.CacheTable(
                                Names.path(cache.path()),
                                cache.query() == null ? null : queries.query(cache.query()),
                                cache.LAZY() != null),
                        source.origin(cache.path()));
            case UncacheTableContext uncache ->
                new Statement.OnCache(
                        new CacheCommand.UncacheTable(Names.path(uncache.path()), uncache.ifExists() != null),
                        source.origin(uncache.path()));
            case ClearCacheContext _ -> new Statement.OnCache(new CacheCommand.Clear(), origin);
            case SetTimeZoneContext set ->
                new Statement.SetSetting(
                        Setting.TIME_ZONE.key(),
                        set.LOCAL() != null ? ZoneId.systemDefault().getId() : zone(set.primary()),
                        origin);
            case SetContext set
            when set.settingValue() != null ->
                new Statement.SetSetting(key(set.settingKey()), settingValue(set.settingValue()), origin);
            case SetContext set ->
                new Statement.ShowSettings(set.settingKey() == null ? null : key(set.settingKey()), origin);
            case ShowSettingContext show -> new Statement.ShowSettings(key(show.settingKey()), origin);
            case ResetContext reset ->
                new Statement.ResetSettings(reset.settingKey() == null ? null : key(reset.settingKey()), origin);
            default -> throw ExpressionReader.unknown(statement);
        };
    }

    private String fileFormat(SqlGrammar.WriteDirectoryContext write) {
        String format = Names.lowerCase(write.anyName());
        if (format.equals(Database.FORMAT)) {
            throw source.invalid("A directory holds files, and " + format + " is no format of those.", write.anyName());
        }
        return format;
    }

    private String zone(SqlGrammar.PrimaryContext zone) {
        return switch (new ExpressionReader(source, queries::query).primary(zone)) {
            case Expr.Literal(String name, var _) -> name;
            case Expr.Literal(Duration offset, var _)
            when offset.toNanosPart() == 0 && offset.abs().toSeconds() <= ZoneOffset.MAX.getTotalSeconds() ->
                ZoneOffset.ofTotalSeconds((int) offset.toSeconds()).getId();
            default ->
                throw source.invalid(
                        "A time zone is a string, LOCAL, or an interval of whole seconds up to 18 hours.", zone);
        };
    }

    private Statement createView(CreateTemporaryViewContext create) {
        Relation relation;
        if (create.query() != null) {
            if (create.columnTypes() != null) {
                throw source.invalid(
                        "The query gives the types of the columns. List only their names.", create.columnTypes());
            }
            relation = queries.query(create.query());
        } else {
            Map<String, String> options = Options.of(
                    create.optionList() == null ? null : create.optionList().pairs(), source);
            String path = options.remove(PATH);
            if (path == null && !Names.lowerCase(create.format).equals(Database.FORMAT)) {
                throw source.invalid("A view over files needs OPTIONS (path '…').", create);
            }
            relation = new Relation.Read(
                    Names.lowerCase(create.format),
                    path == null ? List.of() : List.of(path),
                    Map.copyOf(options),
                    create.columnTypes() == null ? null : TypeReader.columns(create.columnTypes(), source),
                    source.origin(create));
        }
        if (create.viewColumns() != null) {
            relation = new Relation.RenameAll(
                    relation, Names.list(create.viewColumns()), source.origin(create.viewColumns()));
        }
        return new Statement.CreateTemporaryView(
                Names.of(create.anyName(0)), relation, create.REPLACE() != null, source.origin(create.anyName(0)));
    }

    private String key(SettingKeyContext key) {
        String name = key.getChildCount() == 1 ? Names.of(key) : source.text(key);
        return name.equalsIgnoreCase(CURRENT_SCHEMA) ? Setting.SCHEMA.key() : name;
    }

    /** The rest of the statement, without its quotes if it is one quoted token. */
    private String settingValue(ParserRuleContext value) {
        return value.getChildCount() > 1 ? source.text(value) : Options.value(value);
    }
}
