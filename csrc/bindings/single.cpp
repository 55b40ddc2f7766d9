// One hand from Python. These use the C API directly, because a nanobind call alone takes longer
// than everything else here.
#include <nanobind/nanobind.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "eval/short.hpp"

namespace dh {

namespace nb = nanobind;

namespace {

// An int that remembers its hand. It is below 2^15, so it needs only the one digit of `number`.
struct HandValue {
    PyLongObject number;
    std::uint64_t cards;  // bit n is card n, and the number above those is the ranking's size
};

// Held for the life of the process.
PyTypeObject* value_type;
PyObject* parse_hand;
PyObject* ranking_sizes;  // a dict, by each ranking's name

// The two places that know how CPython lays out an int. The first gives the number that an int
// holds, or something out of the range of cards.
#if PY_VERSION_HEX >= 0x030c0000
std::size_t card_in(const PyLongObject* number) {
    return PyUnstable_Long_IsCompact(number) ? PyUnstable_Long_CompactValue(number) : kCards;
}

void store(PyLongObject* number, Value value) {
    number->long_value.lv_tag = 1 << _PyLong_NON_SIZE_BITS;
    number->long_value.ob_digit[0] = value;
}
#else
std::size_t card_in(const PyLongObject* number) {
    const Py_ssize_t digits = number->ob_base.ob_size;
    return digits == 1 ? number->ob_digit[0] : digits == 0 ? 0 : kCards;
}

void store(PyLongObject* number, Value value) {
    number->ob_base.ob_size = 1;
    number->ob_digit[0] = value;
}
#endif

struct Result {
    Value value = 0;
    std::uint64_t cards = 0;
};

// A list or tuple of a hand's worth to seven different cards as ints. Anything else has the value
// 0.
template <int kSize = 5>
Result try_evaluate(PyObject* sequence) {
    if (!PyTuple_CheckExact(sequence) && !PyList_CheckExact(sequence)) return {};
    const std::span items(PySequence_Fast_ITEMS(sequence), PySequence_Fast_GET_SIZE(sequence));
    if (items.size() < kSize || items.size() > 7) return {};
    Hand hand;
    std::uint64_t seen = 0;
    for (PyObject* const item : items) {
        if (!PyLong_Check(item)) return {};
        const std::size_t card = card_in(reinterpret_cast<PyLongObject*>(item));
        if (card >= kCards || seen >> card & 1) return {};
        seen |= std::uint64_t{1} << card;
        hand += Hand::of(static_cast<Card>(card));
    }
    return {evaluate_best(kSize, hand), seen | std::uint64_t{kSize} << kCards};
}

// The same under the ranking with this name.
Result try_evaluate(PyObject* sequence, PyObject* ranking) {
    PyObject* const size =
        PyUnicode_Check(ranking) ? PyDict_GetItem(ranking_sizes, ranking) : nullptr;
    if (!size) return {};
    const long cards = PyLong_AsLong(size);
    if (cards == 5) return try_evaluate(sequence);
    return cards == 4 ? try_evaluate<4>(sequence) : try_evaluate<3>(sequence);
}

// Whether the arguments are (cards, ranking), with or without the keyword.
bool names_a_ranking(Py_ssize_t count, PyObject* keywords) {
    if (!keywords) return count == 2;
    return count == 1 && PyTuple_GET_SIZE(keywords) == 1 &&
           PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(keywords, 0), "ranking") == 0;
}

PyObject* refuse_hand() {
    PyErr_SetString(PyExc_ValueError, "a hand is 5 to 7 different ints from 0 to 51");
    return nullptr;
}

PyObject* evaluate_to_int(PyObject*, PyObject* cards) {
    Result result = try_evaluate(cards);
    if (!result.value) {
        PyObject* const sequence = PySequence_Tuple(cards);
        if (!sequence) return nullptr;
        result = try_evaluate(sequence);
        Py_DECREF(sequence);
    }
    return result.value ? PyLong_FromLong(result.value) : refuse_hand();
}

PyObject* evaluate_to_value(PyObject*, PyObject* const* arguments, Py_ssize_t count,
                            PyObject* keywords) {
    Result result;
    if (count == 1 && !keywords) {
        result = try_evaluate(arguments[0]);
    } else if (names_a_ranking(count, keywords)) {
        result = try_evaluate(arguments[0], arguments[1]);
    }
    if (!result.value) {
        PyObject* const parsed = PyObject_Vectorcall(parse_hand, arguments, count, keywords);
        if (!parsed) return nullptr;
        result = try_evaluate(PyTuple_GET_ITEM(parsed, 0), PyTuple_GET_ITEM(parsed, 1));
        Py_DECREF(parsed);
    }
    if (!result.value) return refuse_hand();

    HandValue* const made = PyObject_New(HandValue, value_type);
    if (!made) return nullptr;
    store(&made->number, result.value);
    made->cards = result.cards;
    return reinterpret_cast<PyObject*>(made);
}

PyObject* get_cards(PyObject* self, void*) {
    return PyLong_FromUnsignedLongLong(reinterpret_cast<HandValue*>(self)->cards);
}

void free_value(PyObject* self) {
    PyTypeObject* const type = Py_TYPE(self);
    type->tp_free(self);
    Py_DECREF(type);
}

nb::object checked(PyObject* made) {
    if (!made) throw nb::python_error();
    return nb::steal(made);
}

// Makes the class again with room for the cards, and out of the garbage collector's sight.
nb::object with_card_bits(const nb::type_object& model) {
    static PyGetSetDef attributes[] = {{"_card_bits", get_cards, nullptr, nullptr, nullptr}, {}};
    static PyType_Slot slots[] = {
        {Py_tp_getset, attributes}, {Py_tp_dealloc, reinterpret_cast<void*>(free_value)}, {}};
    static PyType_Spec spec = {"house.cards.HandValue", sizeof(HandValue), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    nb::object type =
        checked(PyType_FromSpecWithBases(&spec, reinterpret_cast<PyObject*>(&PyLong_Type)));
    const nb::object members = model.attr("__dict__");
    for (const nb::handle name : members) nb::setattr(type, name, members[name]);
    value_type = reinterpret_cast<PyTypeObject*>(type.inc_ref().ptr());
    return type;
}

// `parse` takes the same arguments, and gives a tuple of sound cards and a ranking's name.
nb::object make_evaluate(const nb::type_object& result, nb::callable parse, nb::dict sizes) {
    static PyMethodDef method = {
        "evaluate", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(evaluate_to_value)),
        METH_FASTCALL | METH_KEYWORDS,
        "evaluate(cards, ranking='five-card')\n--\n\n"
        "The best hand among up to seven cards, as text or as a sequence.\n\n"
        "The ranking is \"five-card\", \"four-card\" or \"three-card\": how many cards make a "
        "hand."};
    if (result.ptr() != reinterpret_cast<PyObject*>(value_type))
        throw nb::type_error("the type of the result must come from with_card_bits");
    parse_hand = parse.release().ptr();
    ranking_sizes = sizes.release().ptr();
    return checked(PyCFunction_NewEx(&method, nullptr, result.attr("__module__").ptr()));
}

}  // namespace

void bind_single(nb::module_ module) {
    static PyMethodDef methods[] = {{"evaluate", evaluate_to_int, METH_O, nullptr}, {}};
    if (PyModule_AddFunctions(module.ptr(), methods) < 0) throw nb::python_error();
    module.def("with_card_bits", with_card_bits);
    module.def("make_evaluate", make_evaluate);
}

}  // namespace dh
