// The theme's scripts stop at the first error of a full or blocked storage, and leave their buttons
// dead. This runs before them, at the top of each page, and holds what the storage refuses them.
// The book's own keys still fail, since the reader must be told about those.
{
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      window[name].getItem("");
    } catch {
      const refusing = Object.create(Storage.prototype);
      Object.defineProperty(window, name, { value: refusing });
    }
  }

  const held = new Map();
  const { getItem, setItem, removeItem } = Storage.prototype;

  Storage.prototype.getItem = function (key) {
    try {
      return held.get(key) ?? getItem.call(this, key);
    } catch {
      return null;
    }
  };

  Storage.prototype.setItem = function (key, value) {
    try {
      setItem.call(this, key, value);
      held.delete(key);
    } catch (error) {
      if (key.startsWith("regularisierung:")) throw error;
      held.set(key, String(value));
    }
  };

  Storage.prototype.removeItem = function (key) {
    held.delete(key);
    if (this.getItem(key) !== null) removeItem.call(this, key);
  };
}
