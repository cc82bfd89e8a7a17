package dev.troupe.optimizer.sql;

import dev.troupe.Origin;
import dev.troupe.config.Setting;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AnalyzeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ColumnContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateTableContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateViewContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DescribeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ExplainContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.OptionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.OptionListContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.QueryStatementContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ResetContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SetContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SetTimeZoneContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SettingKeyContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowSettingContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowTablesContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.StatementContext;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.types.StructField;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Reads statements. */
final class StatementReader {
    private static final String PATH = "path";
    private static final String DEFAULT_FORMAT = "orc";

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
            case CreateViewContext create -> createView(create);
            case CreateTableContext create -> createTable(create);
            case DropContext drop
            when drop.VIEW() != null ->
                new Statement.DropView(Names.path(drop.path()), drop.EXISTS() != null, source.origin(drop.path()));
            case DropContext drop ->
                new Statement.DropTable(Names.path(drop.path()), drop.EXISTS() != null, source.origin(drop.path()));
            case AnalyzeContext analyze ->
                new Statement.Analyze(
                        Names.path(analyze.path()),
                        analyze.ALL() != null
                                ? null
                                : analyze.anyName().stream().map(Names::of).toList(),
                        source.origin(analyze.path()));
            case ShowTablesContext _ -> new Statement.ShowTables();
            case DescribeContext describe ->
                new Statement.Describe(
                        describe.query() != null
                                ? queries.query(describe.query())
                                : new Relation.Named(Names.path(describe.path()), source.origin(describe.path())));
            case SetTimeZoneContext set ->
                new Statement.SetSetting(
                        Setting.TIME_ZONE.key(),
                        set.LOCAL() != null ? ZoneId.systemDefault().getId() : Literals.string(set.string()),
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

    private Statement createView(CreateViewContext create) {
        Relation relation;
        if (create.query() != null) {
            relation = queries.query(create.query());
        } else {
            Map<String, String> options =
                    options(create.optionList() == null ? List.of() : List.of(create.optionList()));
            String path = options.remove(PATH);
            if (path == null) {
                throw source.invalid("A view over files needs OPTIONS (path '…').", create);
            }
            relation = new Relation.Read(
                    Names.lowerCase(create.format), List.of(path), Map.copyOf(options), source.origin(create));
        }
        if (create.nameList() != null) {
            relation =
                    new Relation.RenameAll(relation, Names.list(create.nameList()), source.origin(create.nameList()));
        }
        return new Statement.CreateTemporaryView(
                Names.of(create.anyName(0)), relation, create.REPLACE() != null, source.origin(create.anyName(0)));
    }

    private Statement createTable(CreateTableContext create) {
        if (create.query() != null) {
            throw source.unsupported("CREATE TABLE … AS", create);
        }
        Map<String, String> options = options(create.optionList());
        List<String> locations = Stream.concat(
                        create.string().stream().map(Literals::string), Stream.ofNullable(options.remove(PATH)))
                .toList();
        if (locations.isEmpty()) {
            throw source.unsupported("tables without a LOCATION", create);
        }
        if (locations.size() > 1) {
            throw source.invalid("A table has one location: give either LOCATION or the option path, once.", create);
        }
        return new Statement.CreateTable(
                Names.path(create.path()),
                create.column().stream().map(this::column).toList(),
                create.format == null ? DEFAULT_FORMAT : Names.lowerCase(create.format),
                locations.getFirst(),
                Map.copyOf(options),
                create.EXISTS() != null,
                source.origin(create.path()));
    }

    private StructField column(ColumnContext column) {
        return new StructField(
                Names.of(column.anyName()), TypeReader.type(column.type(), source), column.NOT() == null);
    }

    /** The options by lower-case key. */
    private Map<String, String> options(List<OptionListContext> lists) {
        Map<String, String> options = new HashMap<>();
        for (OptionListContext list : lists) {
            for (OptionContext option : list.option()) {
                String key = option.key != null ? unquoted(option.key) : String.join(".", Names.path(option.path()));
                if (options.put(key.toLowerCase(Locale.ROOT), unquoted(option.setting)) != null) {
                    throw source.invalid("The option " + key + " is given twice.", option);
                }
            }
        }
        return options;
    }

    private String key(SettingKeyContext key) {
        return key.getChildCount() == 1 ? Names.of(key) : source.text(key);
    }

    /** The rest of the statement, without its quotes if it is one quoted token. */
    private String settingValue(ParserRuleContext value) {
        if (value.getChildCount() > 1) {
            return source.text(value);
        }
        return value.start.getType() == SqlLexer.QUOTED_NAME ? Names.of(value) : unquoted(value.start);
    }

    private static String unquoted(Token token) {
        return token.getType() == SqlLexer.STRING ? Literals.string(token.getText()) : token.getText();
    }
}
