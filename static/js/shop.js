document.getElementById("sign-out")?.addEventListener("click", () => window.Regulars?.reset());
