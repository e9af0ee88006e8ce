a
++b
function f() { return
c }
