package dev.troupe.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.execution.filter.FilterPost;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.storage.Storage;
import dev.troupe.storage.table.RangeTable;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.Table;
import dev.troupe.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A node for one task, with real threads, a real budget and real storage. Its exchanges are lists of rows. */
final class TestNode implements TaskEnvironment {
    private static final Executor POOL =
            Executors.newFixedThreadPool(4, Thread.ofPlatform().daemon().factory());

    private final int threads;
    private final Map<Integer, BatchSource> exchanges = new HashMap<>();
    private final Map<Integer, List<Split>> splits = new HashMap<>();
    private final RowSink output = new RowSink();
    final Pigeonholes post = new Pigeonholes();
    private final MemoryBudget budget;
    private final Storage storage;
    private Settings settings;
    private Executor compute = POOL;
    private int taskIndex;
    private int lastId;

    TestNode(int threads, int batchRows) {
        this(threads, batchRows, 1L << 30);
    }

    TestNode(int threads, int batchRows, long memory) {
        this(threads, batchRows, memory, Long.MAX_VALUE);
    }

    /** A node whose operators spill past so many bytes. */
    static TestNode spilling(int threads, int batchRows, long operatorLimit) {
        return new TestNode(threads, batchRows, 1L << 30, operatorLimit);
    }

    private TestNode(int threads, int batchRows, long memory, long operatorLimit) {
        this.threads = threads;
        settings = Settings.DEFAULTS
                .with(Setting.BATCH_ROWS.key(), Integer.toString(batchRows))
                .with(Setting.CACHE_SIZE.key(), "0");
        budget = new MemoryBudget(settings.with(Setting.MEMORY_LIMIT.key(), Long.toString(memory))
                .with(Setting.OPERATOR_LIMIT.key(), Long.toString(operatorLimit)));
        storage = new Storage(budget, settings);
    }

    void set(Setting<?> setting, String value) {
        settings = settings.with(setting.key(), value);
    }

    void runOn(Executor executor) {
        compute = executor;
    }

    void beTask(int index) {
        taskIndex = index;
    }

    ColumnRef column(DataType type) {
        lastId++;
        return new ColumnRef(lastId, "c" + lastId, type);
    }

    PlanNode node(Operator operator, List<ColumnRef> columns, PlanNode... inputs) {
        return new PlanNode(++lastId, operator, List.of(inputs), columns, 1000);
    }

    PlanNode read(List<ColumnRef> columns, List<List<Object>> rows) {
        return read(columns, new RowSource(columns, rows, settings.get(Setting.BATCH_ROWS)));
    }

    PlanNode read(List<ColumnRef> columns, BatchSource source) {
        exchanges.put(++lastId, source);
        return node(new Operator.ExchangeRead(lastId, columns), columns);
    }

    /** A scan of the numbers from 0 up to {@code end}. */
    PlanNode range(ColumnRef column, long end, Expression filter, Operator.FilterTarget... targets) {
        return scan(new RangeTable(0, end, 1), List.of(column), filter, targets);
    }

    PlanNode scan(Table table, List<ColumnRef> columns, Expression filter, Operator.FilterTarget... targets) {
        PlanNode scan = node(
                new Operator.TableScan(table.name(), table.schema().fields(), columns, filter, List.of(targets)),
                columns);
        splits.put(scan.id(), table.splits(Map.of()));
        return scan;
    }

    Task start(PlanNode root) {
        output.expect(root.output());
        return Task.start(new Stage(0, root, true, new Routing.Client()), this);
    }

    List<List<Object>> run(PlanNode root) {
        return await(start(root));
    }

    /** The task's rows, or its failure. Either way it must have left nothing behind. */
    List<List<Object>> await(Task task) {
        Throwable failure = task.completion()
                .handle((_, cause) -> cause)
                .toCompletableFuture()
                .orTimeout(60, TimeUnit.SECONDS)
                .join();
        assertThat(budget.reserved()).isZero();
        assertThat(budget.disk().files()).isZero();
        assertThat(output.isFinished()).as("finished, after %s", failure).isEqualTo(failure == null);
        if (failure != null) {
            throw (TroupeException) failure;
        }
        assertThat(output.isClosed()).isTrue();
        return output.rows();
    }

    @Override
    public int taskIndex() {
        return taskIndex;
    }

    @Override
    public int taskCount() {
        return taskIndex + 1;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public Executor compute() {
        return compute;
    }

    @Override
    public int threads() {
        return threads;
    }

    @Override
    public MemoryBudget budget() {
        return budget;
    }

    @Override
    public Storage storage() {
        return storage;
    }

    @Override
    public List<Split> splits(int nodeId) {
        return splits.get(nodeId);
    }

    @Override
    public BatchSource exchange(int stageId) {
        return exchanges.get(stageId);
    }

    @Override
    public FilterPost filters() {
        return post;
    }

    @Override
    public boolean isTimed() {
        return false;
    }

    @Override
    public RowSink output() {
        return output;
    }
}
