package dev.troupe.runtime.job;

import dev.troupe.ErrorCode;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.TroupeException;
import dev.troupe.cluster.TroupeConfig;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.job.JobSpec;
import dev.troupe.optimizer.sql.Scripts;
import dev.troupe.runtime.gateway.GatewayClient;
import dev.troupe.runtime.session.EngineProvider;
import dev.troupe.spi.Backend;
import dev.troupe.spi.Result;
import dev.troupe.text.ResultTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entry point of a job's process. Its orders come on standard input, which then stays open while the node lives. */
public final class JobMain {
    /** {@code target} is the main class, or the path of the script. */
    record Orders(
            String id,
            JobSpec.Kind kind,
            String target,
            List<String> arguments,
            Map<String, String> settings,
            URI gateway,
            String credentials)
            implements Serializable {}

    private JobMain() {}

    public static void main(String[] unused) throws IOException, ClassNotFoundException {
        InputStream lifeline = System.in;
        Orders orders = (Orders) new ObjectInputStream(lifeline).readObject();
        System.setIn(InputStream.nullInputStream());
        Thread.ofPlatform().name("troupe-lifeline").daemon().start(() -> exitAtEnd(lifeline));
        EngineProvider.divert(own -> connect(orders, own));
        try {
            switch (orders.kind()) {
                case JAR ->
                    runProgram(
                            Class.forName(orders.target(), false, ClassLoader.getSystemClassLoader()),
                            orders.arguments().toArray(String[]::new));
                case SQL -> runScript(Scripts.read(Path.of(orders.target())));
            }
        } catch (InvocationTargetException e) {
            // As the java command would print it, without the frames of this class.
            Throwable own = Objects.requireNonNull(e.getCause());
            own.setStackTrace(ownFrames(own.getStackTrace()));
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), own);
            System.exit(1);
        } catch (TroupeException e) {
            fail(e.getMessage());
        } catch (ReflectiveOperationException e) {
            fail("The class %s cannot be run: %s".formatted(orders.target(), e));
        }
    }

    private static Backend connect(Orders orders, Settings own) {
        Map<String, String> settings = new HashMap<>(orders.settings());
        settings.putAll(own.overrides());
        List<String> ignored = settings.keySet().stream()
                .filter(key -> Setting.named(key).scope() == Setting.Scope.ENGINE)
                .sorted()
                .toList();
        if (!ignored.isEmpty()) {
            System.err.println("A job runs on its cluster as that is set up, so these settings have no effect: "
                    + String.join(", ", ignored));
        }
        return GatewayClient.ofJob(
                orders.id(),
                orders.gateway(),
                TroupeConfig.settings(new Settings(settings))
                        .with(Setting.CREDENTIALS.key(), orders.credentials())
                        .without(Setting.GATEWAY_CERTIFICATE.key()));
    }

    /** Calls the method that the java command would: static or not, and with the arguments if it takes them. */
    private static void runProgram(Class<?> type, String[] arguments) throws ReflectiveOperationException {
        Method main = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Stream.of(each.getDeclaredMethods()))
                .filter(method -> method.getName().equals("main") && !Modifier.isPrivate(method.getModifiers()))
                .filter(method -> method.getParameterCount() == 0
                        || Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class}))
                .max(Comparator.comparingInt(Method::getParameterCount))
                .orElseThrow(() -> new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE, "The class " + type.getName() + " has no main method."));
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    private static void runScript(String script) {
        PrintWriter out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        try (Session session = Troupe.builder().open()) {
            Scripts.forEachStatement(script, statement -> {
                ZoneId zone = session.settings().get(Setting.TIME_ZONE);
                try (Result result = session.execute(statement, Map.of())) {
                    if (result.schema().size() > 0) {
                        ResultTable table = new ResultTable(result.schema(), zone, out);
                        Stream.generate(result::next)
                                .takeWhile(Objects::nonNull)
                                .forEach(table::add);
                        table.finish();
                    }
                } finally {
                    out.flush();
                }
            });
        }
    }

    private static StackTraceElement[] ownFrames(StackTraceElement[] frames) {
        int end = frames.length;
        while (end > 0
                && (frames[end - 1].getClassName().equals(JobMain.class.getName())
                        || "java.base".equals(frames[end - 1].getModuleName()))) {
            end--;
        }
        return Arrays.copyOf(frames, end);
    }

    private static void exitAtEnd(InputStream lifeline) {
        try {
            lifeline.transferTo(OutputStream.nullOutputStream());
        } catch (IOException _) {
            // A broken pipe means the same.
        }
        fail("The job's node has died.");
    }

    private static void fail(@Nullable String message) {
        System.err.println(message);
        System.exit(1);
    }
}
