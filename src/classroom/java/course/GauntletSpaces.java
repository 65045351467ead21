import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A copy of a position's cells that is not made until it is needed.
 *
 * <p>Players call getSpaces() several times a cell, mostly for one get or size. Those read the
 * position's own array. Every method that could change the list, or that reads all of it anyway,
 * first fills the real list.
 */
final class GauntletSpaces<E> extends ArrayList<E> {
    private static final long serialVersionUID = 1;

    /** Null once the list is filled. */
    private transient E[] shared;

    /** Threads may read a list together, and so fill it together. */
    private transient volatile boolean isFilled;

    /** Nobody may change the array, whose class must be Object[]. */
    @SuppressWarnings("unchecked")
    GauntletSpaces(Object[] shared) {
        super(0);
        this.shared = (E[]) shared;
    }

    private void fill() {
        if (!isFilled) {
            synchronized (this) {
                if (!isFilled) {
                    super.addAll(Arrays.asList(shared));
                    shared = null;
                    isFilled = true;
                }
            }
        }
    }

    @Override
    public E get(int index) {
        E[] cells = shared;
        if (cells != null && index >= 0 && index < cells.length) {
            return cells[index];
        }
        fill();
        return super.get(index);
    }

    @Override
    public int size() {
        E[] cells = shared;
        if (cells != null) {
            return cells.length;
        }
        fill();
        return super.size();
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public Object[] toArray() {
        E[] cells = shared;
        if (cells != null) {
            return cells.clone();
        }
        fill();
        return super.toArray();
    }

    @Override
    public Object clone() {
        return new ArrayList<>(this);
    }

    private Object writeReplace() {
        return clone();
    }

    // These six override ArrayList's own from Java 21 on, where they read its array directly.

    public E getFirst() {
        return get(requireCell(0));
    }

    public E getLast() {
        return get(requireCell(size() - 1));
    }

    public E removeFirst() {
        return remove(requireCell(0));
    }

    public E removeLast() {
        return remove(requireCell(size() - 1));
    }

    public void addFirst(E cell) {
        add(0, cell);
    }

    public void addLast(E cell) {
        add(cell);
    }

    private int requireCell(int index) {
        if (isEmpty()) {
            throw new NoSuchElementException();
        }
        return index;
    }

    @Override
    public boolean add(E cell) {
        fill();
        return super.add(cell);
    }

    @Override
    public void add(int index, E cell) {
        fill();
        super.add(index, cell);
    }

    @Override
    public boolean addAll(Collection<? extends E> cells) {
        fill();
        return super.addAll(cells);
    }

    @Override
    public boolean addAll(int index, Collection<? extends E> cells) {
        fill();
        return super.addAll(index, cells);
    }

    @Override
    public void clear() {
        fill();
        super.clear();
    }

    @Override
    public boolean contains(Object cell) {
        fill();
        return super.contains(cell);
    }

    @Override
    public void ensureCapacity(int capacity) {
        fill();
        super.ensureCapacity(capacity);
    }

    @Override
    public boolean equals(Object other) {
        fill();
        return super.equals(other);
    }

    @Override
    public void forEach(Consumer<? super E> action) {
        fill();
        super.forEach(action);
    }

    @Override
    public int hashCode() {
        fill();
        return super.hashCode();
    }

    @Override
    public int indexOf(Object cell) {
        fill();
        return super.indexOf(cell);
    }

    @Override
    public Iterator<E> iterator() {
        fill();
        return super.iterator();
    }

    @Override
    public int lastIndexOf(Object cell) {
        fill();
        return super.lastIndexOf(cell);
    }

    @Override
    public ListIterator<E> listIterator() {
        fill();
        return super.listIterator();
    }

    @Override
    public ListIterator<E> listIterator(int index) {
        fill();
        return super.listIterator(index);
    }

    @Override
    public E remove(int index) {
        fill();
        return super.remove(index);
    }

    @Override
    public boolean remove(Object cell) {
        fill();
        return super.remove(cell);
    }

    @Override
    public boolean removeAll(Collection<?> cells) {
        fill();
        return super.removeAll(cells);
    }

    @Override
    public boolean removeIf(Predicate<? super E> test) {
        fill();
        return super.removeIf(test);
    }

    @Override
    protected void removeRange(int from, int to) {
        fill();
        super.removeRange(from, to);
    }

    @Override
    public void replaceAll(UnaryOperator<E> change) {
        fill();
        super.replaceAll(change);
    }

    @Override
    public boolean retainAll(Collection<?> cells) {
        fill();
        return super.retainAll(cells);
    }

    @Override
    public E set(int index, E cell) {
        fill();
        return super.set(index, cell);
    }

    @Override
    public void sort(Comparator<? super E> order) {
        fill();
        super.sort(order);
    }

    @Override
    public Spliterator<E> spliterator() {
        fill();
        return super.spliterator();
    }

    @Override
    public List<E> subList(int from, int to) {
        fill();
        return super.subList(from, to);
    }

    @Override
    public <T> T[] toArray(T[] array) {
        fill();
        return super.toArray(array);
    }

    @Override
    public void trimToSize() {
        fill();
        super.trimToSize();
    }
}
