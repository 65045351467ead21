import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Records which of the student's methods call or override which others. */
final class GauntletUses {
    /** The methods that each method may call directly. */
    private final Map<Method, Set<Method>> direct = new HashMap<>();

    private final Map<Method, Set<Method>> reachable = new HashMap<>();
    private final Set<Method> shared = new HashSet<>();

    GauntletUses(GauntletProject project) throws IOException {
        // A call instruction names one class, but may run a method of a superclass or a subclass.
        Map<String, List<Method>> targets = new HashMap<>();
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner : project.classes) {
            for (Method method : owner.getDeclaredMethods()) {
                methods.add(method);
                for (Class<?> other : project.classes) {
                    if (other.isAssignableFrom(owner) || owner.isAssignableFrom(other)) {
                        String call = bytecodeName(other, method);
                        targets.computeIfAbsent(call, key -> new ArrayList<>()).add(method);
                    }
                    if (other != owner
                            && other.isAssignableFrom(owner)
                            && declaresOverridden(other, method)) {
                        shared.add(method);
                    }
                }
            }
        }
        for (Method method : methods) {
            Class<?> owner = method.getDeclaringClass();
            Map<String, List<String>> calls = GauntletBytecode.of(owner.getName()).calls;
            direct.put(method, new HashSet<>());
            for (String call : calls.getOrDefault(bytecodeName(owner, method), new ArrayList<>())) {
                direct.get(method).addAll(targets.getOrDefault(call, new ArrayList<>()));
            }
        }
    }

    /** The name of a method of this class, in the form that GauntletBytecode.calls uses. */
    private static String bytecodeName(Class<?> owner, Method method) {
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        return owner.getName() + "." + method.getName() + type.toMethodDescriptorString();
    }

    /** Whether a type declares a method that this one overrides. */
    private static boolean declaresOverridden(Class<?> type, Method method) {
        for (Method own : type.getDeclaredMethods()) {
            if (own.getName().equals(method.getName())
                    && Arrays.equals(own.getParameterTypes(), method.getParameterTypes())
                    && (own.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether the method overrides one from an interface or a base class of the project. */
    boolean isShared(Method method) {
        return shared.contains(method);
    }

    /** Whether one method may call another, directly or through others. */
    boolean uses(Method caller, Method helper) {
        if (!reachable.containsKey(caller)) {
            reachable.put(caller, new HashSet<>());
            addReachable(caller, reachable.get(caller));
        }
        return !caller.equals(helper) && reachable.get(caller).contains(helper);
    }

    private void addReachable(Method from, Set<Method> found) {
        for (Method method : direct.get(from)) {
            if (found.add(method)) {
                addReachable(method, found);
            }
        }
    }

    /** Whether any other method calls this one. */
    boolean isUsed(Method helper) {
        return direct.keySet().stream().anyMatch(caller -> uses(caller, helper));
    }
}
