import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.stream.Collectors;

/** One way to ask a class for a move: a constructor, a method, and what each parameter is for. */
final class GauntletSignature {
    /** A MODE is a choice that only the user can make. */
    enum Role { SIZE, PILE, NAME, MODE, TOOL }

    /** Null for a static method. */
    final Constructor<?> constructor;
    final Method method;
    /** The constructor's, and then the method's. */
    final List<Parameter> parameters = new ArrayList<>();
    final List<Role> roles = new ArrayList<>();

    private GauntletSignature(Constructor<?> constructor, Method method) {
        this.constructor = constructor;
        this.method = method;
        if (constructor != null) {
            constructor.setAccessible(true);
            parameters.addAll(Arrays.asList(constructor.getParameters()));
        }
        parameters.addAll(Arrays.asList(method.getParameters()));
        parameters.forEach(parameter -> roles.add(roleOf(parameter)));
        // Without a pile, the size goes into the method's first number, or else into one so named.
        for (int index = 0; index < roles.size() && !takesPosition(); index++) {
            Parameter parameter = parameters.get((index + constructorCount()) % roles.size());
            if (isNumber(parameter.getType())
                    && (parameter.getDeclaringExecutable().equals(method) || namesSize(parameter.getName()))) {
                roles.set((index + constructorCount()) % roles.size(), Role.SIZE);
            }
        }
    }

    /** The ways to ask this class, narrowed down as far as the methods' names allow. */
    static List<GauntletSignature> of(Class<?> type) {
        List<GauntletSignature> found = new ArrayList<>();
        for (Method method : methodsOf(type)) {
            if (Modifier.isStatic(method.getModifiers())) {
                found.add(new GauntletSignature(null, method));
            } else if (!Modifier.isAbstract(type.getModifiers()) && !type.isEnum()) {
                Arrays.stream(type.getDeclaredConstructors()).filter(one -> !one.isSynthetic())
                        .forEach(one -> found.add(new GauntletSignature(one, method)));
            }
        }
        found.removeIf(one -> !one.fits());
        List<GauntletSignature> named = GauntletNim.narrowed(found, one -> isPlainMove(one.method));
        for (String name : Arrays.asList("move|playerMove|play", ".*(move|play|turn|take|pick|choose).*", ".*smart.*")) {
            named = GauntletNim.narrowed(named, one -> one.method.getName().matches("(?i)" + name));
        }
        return GauntletNim.narrowed(named, one -> !Modifier.isPrivate(one.method.getModifiers()));
    }

    private boolean fits() {
        Class<?> result = method.getReturnType();
        boolean isAccessor = method.getName().matches("(set|is)[A-Z].*|main")
                || method.getName().matches("get(?!.*(Move|Take|Turn))[A-Z].*");
        boolean givesMove = isNumber(result) || result == void.class || GauntletPile.fits(result);
        return !roles.contains(null) && (isPlainMove(method) || !isAccessor && takesPosition() && givesMove);
    }

    private boolean takesPosition() {
        return roles.contains(Role.PILE) || roles.contains(Role.SIZE);
    }

    private static Role roleOf(Parameter parameter) {
        Class<?> type = parameter.getType();
        Class<?> owner = parameter.getDeclaringExecutable().getDeclaringClass();
        boolean isOuter = type == owner.getEnclosingClass() && parameter.getName().startsWith("this$");
        if (type == Random.class || type == Scanner.class || isOuter) {
            return Role.TOOL;
        } else if (type == String.class) {
            return parameter.getName().matches("(?i).*(mode|level|type|kind|difficulty|strategy).*") ? Role.MODE : Role.NAME;
        } else if (type.isPrimitive() || type.isEnum() || type == Boolean.class || isNumber(type)) {
            return Role.MODE;
        }
        return type != owner && GauntletPile.fits(type) ? Role.PILE : null;
    }

    /** How many of the parameters are the constructor's. */
    int constructorCount() {
        return parameters.size() - method.getParameterCount();
    }

    /** How many parameters have this role. */
    int count(Role role) {
        return Collections.frequency(roles, role);
    }

    /** Its own methods and those that it inherits from the student's classes, in a fixed order. */
    static List<Method> methodsOf(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner = type; owner != null && owner.getClassLoader() == type.getClassLoader(); owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (!method.isSynthetic() && !Modifier.isAbstract(method.getModifiers())
                        && methods.stream().noneMatch(own -> describe(own).equals(describe(method)))) {
                    method.setAccessible(true);
                    methods.add(method);
                }
            }
        }
        methods.sort(Comparator.comparing(GauntletSignature::describe));
        return methods;
    }

    /** Whether the class has {@code int move(int)}, which always plays. */
    static boolean hasPlainMove(Class<?> type) {
        return methodsOf(type).stream().anyMatch(GauntletSignature::isPlainMove);
    }

    private static boolean isPlainMove(Method method) {
        return method.getName().equals("move") && method.getReturnType() != void.class
                && Arrays.equals(method.getParameterTypes(), new Class<?>[] {int.class});
    }

    static boolean isNumber(Class<?> type) {
        return type == int.class || type == Integer.class || type == long.class;
    }

    static boolean namesSize(String name) {
        return name.matches("(?i)(?!.*(min|max)).*(pile|marble|size|count|remain|left).*");
    }

    /** Writes move(int). */
    static String describe(Executable member) {
        String name = member instanceof Method ? member.getName() : "new " + member.getDeclaringClass().getSimpleName();
        return Arrays.stream(member.getParameterTypes()).map(Class::getSimpleName).collect(Collectors.joining(", ", name + "(", ")"));
    }

    @Override
    public String toString() {
        return (constructor == null ? method.getDeclaringClass().getSimpleName() : describe(constructor)) + "." + describe(method);
    }
}
