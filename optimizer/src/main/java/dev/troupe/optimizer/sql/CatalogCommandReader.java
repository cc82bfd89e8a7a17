package dev.troupe.optimizer.sql;

import dev.troupe.SaveMode;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AlterContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AnalyzeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CatalogCommandContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CopyContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateMaterializedContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateSchemaContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateStatsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateTableContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateTableLikeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateViewContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DeleteContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DescribeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropMaterializedContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropPartitionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropSchemaContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropStatsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.FindPartitionsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.IfNotExistsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.InsertContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.InsertEachContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.InsertionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.MergeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.OptimizeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PartitionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PathContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.RedistributeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.RefreshContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.RefreshMaterializedContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.RenameContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowColumnsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowFunctionsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowSchemasContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowStatsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ShowTablesContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TruncateContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.UpdateContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.UseSchemaContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.VacuumContext;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.CatalogCommand.Aspect;
import dev.troupe.syntax.CatalogCommand.PartitionValue;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Reads the statements about schemas and tables. */
final class CatalogCommandReader {
    private final Source source;
    private final QueryReader queries;

    CatalogCommandReader(Source source, QueryReader queries) {
        this.source = source;
        this.queries = queries;
    }

    /** The statement. Its place is that of the table's name, if it names one. */
    Statement statement(CatalogCommandContext command) {
        PathContext name = command instanceof InsertContext insert
                ? insert.insertion().path()
                : command.getRuleContext(PathContext.class, 0);
        return new Statement.OnCatalog(command(command), source.origin(name != null ? name : command));
    }

    private CatalogCommand command(CatalogCommandContext command) {
        return switch (command) {
            case CreateSchemaContext create ->
                new CatalogCommand.CreateSchema(Names.of(create.anyName()), create.ifNotExists() != null);
            case DropSchemaContext drop ->
                new CatalogCommand.DropSchema(
                        Names.of(drop.anyName()), drop.ifExists() != null, drop.CASCADE() != null);
            case UseSchemaContext use -> new CatalogCommand.UseSchema(schema(Names.path(use.path())));
            case CreateTableContext create -> createTable(create);
            case CreateTableLikeContext create ->
                new CatalogCommand.CreateTableLike(
                        Names.path(create.path(0)), Names.path(create.path(1)), mode(false, create.ifNotExists()));
            case CreateMaterializedContext create -> createMaterializedView(create);
            case RefreshMaterializedContext refresh ->
                new CatalogCommand.RefreshMaterializedView(Names.path(refresh.path()));
            case DropMaterializedContext drop ->
                new CatalogCommand.DropMaterializedView(Names.path(drop.path()), drop.ifExists() != null);
            case DeleteContext delete -> new ChangeReader(source, queries).delete(delete);
            case UpdateContext update -> new ChangeReader(source, queries).update(update);
            case MergeContext merge -> new ChangeReader(source, queries).merge(merge);
            case CreateViewContext create -> createView(create);
            case DropContext drop
            when drop.VIEW() != null -> new CatalogCommand.DropView(Names.path(drop.path()), drop.ifExists() != null);
            case DropContext drop ->
                new CatalogCommand.DropTable(Names.path(drop.path()), drop.ifExists() != null, drop.CASCADE() != null);
            case RenameContext rename ->
                new CatalogCommand.Rename(Names.path(rename.path(0)), Names.path(rename.path(1)));
            case RedistributeContext alter ->
                new CatalogCommand.Redistribute(
                        Names.path(alter.path()), new DefinitionReader(source).layout(alter.layout()));
            case AlterContext alter ->
                new CatalogCommand.Alter(
                        Names.path(alter.path()), new DefinitionReader(source).alteration(alter.alteration()));
            case InsertContext insert ->
                insert(
                        insert.insertion(),
                        queries.with(
                                insert.with(), queries.query(insert.insertion().query())));
            case InsertEachContext all -> insertEach(all);
            case RefreshContext refresh -> new CatalogCommand.Refresh(Names.path(refresh.path()));
            case FindPartitionsContext alter -> new CatalogCommand.Refresh(Names.path(alter.path()));
            case CopyContext copy -> copy(copy);
            case TruncateContext truncate ->
                new CatalogCommand.Truncate(Names.path(truncate.path()), List.of(partition(truncate.partition())));
            case DropPartitionContext drop ->
                new CatalogCommand.Truncate(
                        Names.path(drop.path()),
                        drop.partition().stream().map(this::partition).toList());
            case OptimizeContext optimize -> new CatalogCommand.Optimize(Names.path(optimize.path()));
            case VacuumContext _ -> new CatalogCommand.Vacuum();
            case AnalyzeContext analyze -> StatisticsReader.analyze(analyze);
            case CreateStatsContext create -> new StatisticsReader(source).create(create);
            case DropStatsContext drop -> StatisticsReader.drop(drop);
            case ShowStatsContext show -> StatisticsReader.show(show);
            case ShowSchemasContext show -> new CatalogCommand.ShowSchemas(pattern(show.STRING()));
            case ShowTablesContext show -> showTables(show);
            case ShowFunctionsContext show -> showFunctions(show);

            case ShowColumnsContext show ->
                new CatalogCommand.Show(Aspect.COLUMNS, List.of(Names.of(show.schema), Names.of(show.table)));
            case ShowContext show -> new CatalogCommand.Show(aspect(show.aspect), Names.path(show.path()));
            case DescribeContext describe -> describe(describe);
            default -> throw ExpressionReader.unknown(command);
        };
    }

    private CatalogCommand createTable(CreateTableContext create) {
        return new CatalogCommand.CreateTable(
                Names.path(create.path()),
                new DefinitionReader(source).definition(create),
                create.query() == null ? null : queries.query(create.query()),
                mode(create.REPLACE() != null, create.ifNotExists()));
    }

    private CatalogCommand createView(CreateViewContext create) {
        return new CatalogCommand.CreateView(
                Names.path(create.path()),
                Names.list(create.viewColumns()),
                source.text(create.query()),
                queries.query(create.query()),
                mode(create.REPLACE() != null, create.ifNotExists()));
    }

    private CatalogCommand createMaterializedView(CreateMaterializedContext create) {
        CatalogCommand.CreateTable table = new CatalogCommand.CreateTable(
                Names.path(create.path()),
                new DefinitionReader(source).definition(List.of(), create.tableClause()),
                queries.query(create.query()),
                mode(create.REPLACE() != null, create.ifNotExists()));
        return new CatalogCommand.CreateMaterializedView(
                table, Names.list(create.nameList()), source.text(create.query()));
    }

    private CatalogCommand copy(CopyContext copy) {
        return new CatalogCommand.Copy(
                Names.path(copy.path()),
                Names.list(copy.nameList()),
                Literals.string(copy.STRING().getText()),
                CopyOptions.of(copy, source));
    }

    private CatalogCommand insertEach(InsertEachContext all) {
        return new CatalogCommand.InsertEach(all.insertion().stream()
                .map(each -> insert(
                        each, queries.with(all.with(), queries.query(each.query(), queries.inputs(all.inputs())))))
                .toList());
    }

    private CatalogCommand.Insert insert(InsertionContext insert, Relation rows) {
        return new CatalogCommand.Insert(
                Names.path(insert.path()),
                partition(insert.partition()),
                Names.list(insert.nameList()),
                insert.NAME() != null,
                rows,
                insert.OVERWRITE() != null);
    }

    private CatalogCommand describe(DescribeContext describe) {
        Relation subject = describe.query() != null
                ? queries.query(describe.query())
                : new Relation.Named(Names.path(describe.path()), source.origin(describe.path()));
        return new CatalogCommand.Describe(subject, describe.EXTENDED() != null || describe.FORMATTED() != null);
    }

    private static CatalogCommand showTables(ShowTablesContext show) {
        return new CatalogCommand.ShowTables(
                show.anyName() == null ? null : Names.of(show.anyName()), pattern(show.STRING()), show.VIEWS() != null);
    }

    private CatalogCommand showFunctions(ShowFunctionsContext show) {
        String pattern = pattern(show.STRING());
        return switch (show.kind == null ? "ALL" : show.kind.getText().toUpperCase(Locale.ROOT)) {
            case "ALL" -> new CatalogCommand.ShowFunctions(pattern, true, true);
            case "SYSTEM" -> new CatalogCommand.ShowFunctions(pattern, true, false);
            case "USER" -> new CatalogCommand.ShowFunctions(pattern, false, true);
            default -> throw source.invalid("Write SHOW ALL, SYSTEM or USER FUNCTIONS.", show);
        };
    }

    private static String schema(List<String> path) {
        boolean inCatalog = path.size() > 1 && path.getFirst().equalsIgnoreCase(TableName.CATALOG);
        return String.join(".", path.subList(inCatalog ? 1 : 0, path.size()));
    }

    private SaveMode mode(boolean replace, @Nullable IfNotExistsContext ifNotExists) {
        if (ifNotExists == null) {
            return replace ? SaveMode.Overwrite : SaveMode.ErrorIfExists;
        }
        if (replace) {
            throw source.invalid("OR REPLACE and IF NOT EXISTS do not go together.", ifNotExists);
        }
        return SaveMode.Ignore;
    }

    private List<PartitionValue> partition(@Nullable PartitionContext partition) {
        return partition == null
                ? List.of()
                : partition.partitionValue().stream()
                        .map(entry -> new PartitionValue(
                                Names.of(entry.anyName()),
                                entry.expression() == null
                                        ? null
                                        : new ExpressionReader(source, queries::query).expression(entry.expression())))
                        .toList();
    }

    private static String pattern(@Nullable TerminalNode string) {
        return string == null ? "*" : Literals.string(string.getText());
    }

    private static Aspect aspect(Token word) {
        return switch (word.getType()) {
            case SqlLexer.COLUMNS -> Aspect.COLUMNS;
            case SqlLexer.FILES -> Aspect.FILES;
            case SqlLexer.PARTITIONS -> Aspect.PARTITIONS;
            case SqlLexer.PRIMARY -> Aspect.PRIMARY_KEY;
            case SqlLexer.FOREIGN -> Aspect.FOREIGN_KEY;
            case SqlLexer.NOT -> Aspect.NOT_NULL;
            case SqlLexer.TBLPROPERTIES -> Aspect.PROPERTIES;
            default -> Aspect.DEFINITION;
        };
    }
}
